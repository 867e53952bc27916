#include "report/map/run_map.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/field/itinerary.h"
#include "model/radio_budget.h"

namespace notspot {
namespace {

constexpr std::size_t most_mapped_devices = 12;
constexpr std::size_t most_mapped_outages = 500;
constexpr std::size_t most_waypoints = 1000;

Track thinned(const Track& track) {
  const std::size_t stride = track.size() / most_waypoints + 1;
  Track kept;
  for (std::size_t i = 0; i < track.size(); ++i)
    if (i % stride == 0 || i + 1 == track.size()) kept.push_back(track[i]);
  return kept;
}

MapLeg blocked_leg(const Blockage& blockage) {
  using enum MapLeg::State;
  if (blockage.obstacle) return {obstacle, describe(blockage), blockage.obstacle->name};
  if (blockage.kind == Blockage::Kind::shadow) return {shadow, describe(blockage), "shadow"};
  return {range, describe(blockage), describe(blockage)};
}

MapLeg cut_leg(const Outage& outage, std::string_view cause) {
  if (cause == "trace") return {MapLeg::State::cut, "out in the recorded link", "trace"};
  if (cause == "sampled") return {MapLeg::State::cut, "in a sampled outage", "sampled"};
  if (cause == "second") return {MapLeg::State::cut, "in a second outage", "second outage"};
  const std::string zone = outage.entry == outage.exit
                               ? std::string{outage.entry}
                               : fmt::format("{} to {}", outage.entry, outage.exit);
  return {MapLeg::State::cut, "cut for the zone at " + zone, zone};
}

std::vector<MapLeg> legs_of(DeviceId id, const Track& track, const RunWays& ways,
                            const HistoryIndex& index, const LinkLog& link) {
  std::vector<MapLeg> legs;
  Duration drawn{};
  const auto add = [&](MapLeg leg, Duration until) {
    leg.time = {std::exchange(drawn, until), until};
    if (leg.time.length() > Duration::zero()) legs.push_back(std::move(leg));
  };
  for (const Outage& outage : link.outages()) {
    add({.cause = "online"}, outage.begin);
    if (&outage - link.outages().data() == most_mapped_outages) {
      add({MapLeg::State::unknown, "in too many outages to draw", "many outages"}, index.end);
      return legs;
    }
    const std::string_view cause = index.events[outage.cut].field("cause").value_or("");
    if (cause != "geometry") add(cut_leg(outage, cause), outage.end);
    if (cause != "geometry") continue;
    for (const auto& [time, blockage] : ways.stretches(id, track, {outage.begin, outage.end}))
      add(blockage ? blocked_leg(*blockage) : cut_leg(outage, {}), time.end);
  }
  add({.cause = "online"}, index.end);
  return legs;
}

// Wi-Fi has no handover of its own, but joins another station after it has lost one.
std::vector<MapMark> handovers_of(const MappedDevice& device, const HistoryIndex& index,
                                  const LinkLog& link) {
  std::vector<MapMark> handovers;
  MapMark last;
  for (const Event& event : index.events) {
    if (event.kind != events::radio || event.device != device.name) continue;
    const std::string station{event.field("station").value_or("")};
    const bool moved = !last.station.empty() && station != last.station;
    if (moved && (event.field("state") == "handover" ||
                  (link.up_between(last.t, event.t) && !link.outage_at(last.t))))
      handovers.push_back({event.t, position_at(device.track, event.t), station});
    last = {event.t, {}, station};
  }
  return handovers;
}

MappedDevice map_device(DeviceId id, const std::string& name, const RunWays& ways,
                        const HistoryIndex& index) {
  static const DeviceLog silent;
  const auto found = index.devices.find(name);
  const DeviceLog& log = found == index.devices.end() ? silent : found->second;
  const Track whole = ways.track_of(id);
  MappedDevice device{name, thinned(whole), legs_of(id, whole, ways, index, log.link)};
  for (MapLeg& leg : device.legs) leg.way = excerpt(device.track, leg.time);
  device.handovers = handovers_of(device, index, log.link);
  for (const Reading& reading : log.readings) {
    const bool excused = reading.standing == Standing::excused && !reading.stored;
    if (reading.standing != Standing::lost && !excused) continue;
    const Duration made = reading.made.t;
    device.losses.push_back({made, position_at(whole, made)});
    const auto leg = std::ranges::upper_bound(device.legs, made, {},
                                              [](const MapLeg& one) { return one.time.end; });
    if (leg != device.legs.end()) leg->lost += reading.count;
  }
  return device;
}

bool has_place(const Scenario& scenario, DeviceId id) {
  const Device& device = scenario.devices[id];
  const DeviceId actor = device.fleet ? device.fleet->first : id;
  const auto moves_it = [actor](const Step& step) { return step.device == actor && step.at; };
  return device.at || device.route || (has_radio(device) && has_geometry(scenario)) ||
         std::ranges::any_of(scenario.process.steps, moves_it);
}

std::vector<Station> stations_of(const Scenario& scenario) {
  std::vector<Station> stations = scenario.site.stations;
  for (const Device& device : scenario.devices) {
    if (!device.link) continue;
    for (const Station& own : stations_for(scenario.site, *device.link)) {
      const auto same = [&](const Station& other) {
        return other.kind == own.kind && other.at == own.at;
      };
      if (std::ranges::none_of(stations, same)) stations.push_back(own);
    }
  }
  for (Station& station : stations) {
    station.range = station.range.value_or(budget_of(station.kind).range());
    if (!station.name.empty()) continue;
    station.name = station.kind == LinkKind::wifi  ? "access point"
                   : station.kind == LinkKind::lte ? "mast"
                                                   : "border router";
  }
  return stations;
}

}  // namespace

bool has_places(const Scenario& scenario) {
  const auto is_placed = [](const auto& mover) { return mover.at.has_value(); };
  return has_geometry(scenario) || std::ranges::any_of(scenario.devices, is_placed) ||
         std::ranges::any_of(scenario.process.steps, is_placed);
}

RunMap map_of(const Scenario& scenario, const RunWays& ways, const HistoryIndex& index,
              const Judgement& judgement) {
  std::set<std::string_view> troubled;
  for (const Finding& finding : judgement.findings)
    for (const Problem& problem : finding.problems) troubled.insert(problem.device);
  std::vector<DeviceId> placed;
  for (DeviceId id = 0; id < scenario.devices.size(); ++id)
    if (has_place(scenario, id)) placed.push_back(id);
  std::stable_partition(placed.begin(), placed.end(),
                        [&](DeviceId id) { return troubled.contains(scenario.devices[id].name); });

  RunMap map{
      .site = scenario.site, .stations = stations_of(scenario), .time = {index.begin, index.end}};
  for (const DeviceId id : placed) {
    if (map.devices.size() == most_mapped_devices)
      ++map.unmapped;
    else
      map.devices.push_back(map_device(id, scenario.devices[id].name, ways, index));
  }
  return map;
}

}  // namespace notspot
