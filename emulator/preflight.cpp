#include "emulator/preflight.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/text.h"
#include "emulator/applications/factory.h"
#include "emulator/builtin/faults.h"
#include "history/properties/selection.h"
#include "model/field/itinerary.h"
#include "model/property.h"
#include "model/radio_budget.h"

namespace notspot {
namespace {

struct FarPlace {
  std::string name;
  Location where;
  double metres = 0;
};

// What a radio talks to.
struct BaseStation {
  std::string_view name;
  std::string_view keys;  // Those that place it.
  double range = 0;
};

std::optional<BaseStation> base_station_of(LinkKind kind) {
  switch (kind) {
    case LinkKind::plain: break;
    case LinkKind::wifi: return {{"access point", "wifi, access-point", wifi_budget.range()}};
    case LinkKind::lte: return {{"mast", "lte, mast", lte_budget.range()}};
    case LinkKind::lr_wpan:
      return {{"border router", "lr-wpan, border-router", lr_wpan_budget.range()}};
  }
  return std::nullopt;
}

// Range is a disc, so the straight way between two places in range stays in range.
void check_range(const Scenario& scenario, const Zones& zones, DeviceId id,
                 const BaseStation& station) {
  const Device& device = scenario.devices[id];
  const Position& access_point = device.link->access_point;
  std::vector<FarPlace> far;
  const auto consider = [&](const std::optional<Position>& at, const std::string& name,
                            const Location& where) {
    if (at && distance(*at, access_point) > station.range)
      far.push_back({name, where, distance(*at, access_point)});
  };
  consider(device.at, "its start", device.where);
  for (StepId step = 0; step < scenario.process.steps.size(); ++step) {
    const Step& candidate = scenario.process.steps[step];
    if (candidate.device == id && zones.live_step[step])
      consider(candidate.at, "step '" + candidate.name + "'", candidate.where);
  }
  if (far.empty()) return;

  std::vector<std::string> others;
  for (std::size_t i = 1; i < far.size(); ++i) others.push_back(far[i].name);
  throw InputError{
      far[0].where,
      fmt::format("'{}' is out of radio range at {}: {:.1f} m from the {} at [{}, {}], "
                  "which reaches {} m{}",
                  device.name, far[0].name, far[0].metres, station.name, access_point.x,
                  access_point.y, station.range,
                  others.empty() ? "" : "; so it is at " + abridged(others, 5)),
      fmt::format("move it closer, or place the {} with 'link: {{kind: {}: [x, y]}}'; "
                  "a dead spot is a step with an 'outage', or follows from 'stations'",
                  station.name, station.keys)};
}

void check_lte_cells(const Scenario& scenario) {
  std::vector<std::pair<const Link*, std::size_t>> cells;  // With the number of their devices.
  for (const Device& device : scenario.devices) {
    if (!device.link || device.link->kind != LinkKind::lte) continue;
    const auto cell = std::ranges::find_if(cells, [&](const auto& other) {
      return same_station(*other.first, *device.link) && other.second < lte_devices_per_cell;
    });
    if (cell != cells.end()) {
      ++cell->second;
    } else if (cells.size() < lte_most_cells) {
      cells.emplace_back(&*device.link, 1);
    } else {
      throw InputError{
          device.link->where,
          fmt::format("'{}' needs a further LTE cell, over the limit of {}", device.name,
                      lte_most_cells),
          fmt::format("up to {} devices with the same 'mast', 'rate' and 'delay' share a cell",
                      lte_devices_per_cell)};
    }
  }
}

// An event that adds up a span of time, and that a property would take for an instant.
struct TotalEvent {
  std::string_view kind;
  std::set<std::string_view> fields;
};

bool may_select(const Selector& selector, const TotalEvent& total, const Scenario& scenario) {
  if (const FieldTest* kind = selector.test_of("event"); kind && kind->equals)
    return kind->equals == total.kind;
  const auto may_hold = [&](const FieldTest& test) {
    if (test.name == "event") return selector.names_kind(total.kind);
    if (test.name != "device") return test.name == "t" || total.fields.contains(test.name);
    return std::ranges::any_of(scenario.devices, [&](const Device& device) {
      return device.link && properties::admits_device(selector, device.name);
    });
  };
  return scenario.logged_events.contains(total.kind) &&
         std::ranges::all_of(selector.tests, may_hold);
}

void check_properties_of_totals(const Scenario& scenario) {
  const std::vector<TotalEvent> totals{
      {events::radio_energy, {"joules", "active"}},
      {events::link_flow, {"direction", "packets", "lost", "delay", "jitter"}}};
  for (const Property* property : properties_of(scenario.expect)) {
    if (!property->per && !property->while_offline.has_value()) continue;
    for (const TotalEvent& total : totals) {
      if (!may_select(property->subject, total, scenario)) continue;
      throw InputError{property->subject.where,
                       fmt::format("a '{}' event adds up a span of time, so '{}' cannot place it",
                                   total.kind, property->per ? "per" : "while"),
                       "judge the whole run, or name another 'event', such as 'traffic'"};
    }
  }
}

}  // namespace

void preflight(const Scenario& scenario, const Zones& zones) {
  const auto has_wifi = [](const Device& device) {
    return device.link && device.link->kind == LinkKind::wifi;
  };
  if (scenario.logged_events.contains(events::radio_energy) &&
      std::ranges::none_of(scenario.devices, has_wifi))
    throw InputError{{scenario.source.file},
                     "ns-3 has a model of 'radio-energy' only for Wi-Fi, which no device has",
                     "give a device 'link: wifi', or judge its 'traffic'"};
  check_properties_of_totals(scenario);
  check_fault_names(scenario.app);
  check_application_types(scenario);
  const bool must_be_in_range = !has_geometry(scenario);
  for (DeviceId id = 0; must_be_in_range && id < scenario.devices.size(); ++id) {
    const std::optional<Link>& link = scenario.devices[id].link;
    if (const auto station = link ? base_station_of(link->kind) : std::nullopt)
      check_range(scenario, zones, id, *station);
  }
  check_lte_cells(scenario);
}

}  // namespace notspot
