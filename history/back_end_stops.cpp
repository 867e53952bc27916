#include "history/back_end_stops.h"

#include <algorithm>
#include <set>
#include <utility>

#include "history/network_events.h"
#include "history/program_events.h"

namespace notspot {
namespace {

// Each lasts until all that was stopped is ready again, is given up on, or has retired.
std::vector<Outage> find_back_end_stops(const HistoryIndex& index) {
  std::vector<Outage> stops;
  std::set<std::pair<std::string_view, std::string_view>> stopped;
  for (const EventId id : index.others) {
    const Event& event = index.events[id];
    const bool was_down = !stopped.empty();
    if (event.kind == events::program_stopped && event.field(events::back_end_field) == "true")
      stopped.emplace(event.device, event.field("program").value_or(""));
    else if (was_down && event.kind == events::program_ready)
      stopped.erase({event.device, event.field("program").value_or("")});
    else if (was_down && event.kind == events::retired)
      std::erase_if(stopped, [&](const auto& program) { return program.first == event.device; });

    if (!was_down && !stopped.empty())
      stops.push_back({.begin = event.t, .end = index.end, .cut = id, .of_back_end = true});
    if (!was_down || !stopped.empty()) continue;
    stops.back().end = event.t;
    stops.back().restored = id;
  }
  return stops;
}

// Those that overlap or touch are one, which is known by the link's outage if it has one.
std::vector<Outage> united_outages(const std::vector<Outage>& of_link,
                                   const std::vector<Outage>& stops) {
  std::vector<Outage> both(of_link.size() + stops.size());
  std::ranges::merge(of_link, stops, both.begin(), {}, &Outage::begin, &Outage::begin);
  std::vector<Outage> united;
  for (const Outage& next : both) {
    if (united.empty() || united.back().end < next.begin) {
      united.push_back(next);
      continue;
    }
    const Outage earlier = united.back();
    Outage& whole = united.back() = earlier.of_back_end ? next : earlier;
    const Outage& last = next.end >= earlier.end ? next : earlier;
    whole.begin = earlier.begin;
    whole.end = last.end;
    whole.restored = last.restored;
  }
  return united;
}

}  // namespace

void add_back_end_stops(HistoryIndex& index, const Expectations& expect) {
  const std::vector<Outage> stops = find_back_end_stops(index);
  if (stops.empty()) return;
  index.back_end = {united_outages({}, stops), expect.cache_delivered_within};
  for (auto& [name, device] : index.devices)
    device.link_and_back_end.emplace(united_outages(device.link.outages(), stops),
                                     expect.cache_delivered_within);
}

}  // namespace notspot
