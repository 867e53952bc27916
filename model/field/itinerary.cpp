#include "model/field/itinerary.h"

#include <algorithm>

#include "model/field/reception.h"
#include "model/field/route.h"

namespace notspot {
namespace {

Track along_steps(const Scenario& scenario, const Schedule& schedule, DeviceId id) {
  const Device& device = scenario.devices[id];
  const DeviceId actor = device.fleet ? device.fleet->first : id;
  Track track;
  if (device.at) track.push_back({Duration::zero(), *device.at});
  for (const Visit& visit : schedule.visits) {
    const Step& step = scenario.process.steps[visit.step];
    if (step.device != actor || !step.at) continue;
    if (track.empty()) track.push_back({Duration::zero(), *first_place_of(step)});
    const Position from = track.back().at;
    track.push_back({visit.time.begin, from});
    for (const Waypoint& point : step_track(step, from, visit.time.length()))
      track.push_back({visit.time.begin + point.t, point.at});
  }
  if (track.empty())
    track.push_back({Duration::zero(), device.link ? device.link->access_point : Position{}});
  return track;
}

// It stops at `until`, so that the trial can end with its link up. Out of reach, it first goes on
// until it is a little way back in.
Track along_route(const Scenario& scenario, const Device& device, const Schedule& schedule) {
  Duration until = schedule.field_end;
  constexpr Duration little_way = std::chrono::seconds{2};
  constexpr Duration longest_search = std::chrono::hours{1};
  const Track& route = device.route->track;
  if (has_radio(device)) {
    const Reception reception{scenario.site, stations_for(scenario.site, *device.link),
                              schedule.seed};
    const std::vector<Interval> gaps =
        reception.gaps(excerpt(route, {until, until + longest_search}));
    if (!gaps.empty() && gaps[0].begin == Duration::zero() && gaps[0].end != Duration::max()) {
      const Duration next_gap = gaps.size() > 1 ? gaps[1].begin : Duration::max();
      until += gaps[0].end + std::min(little_way, (next_gap - gaps[0].end) / 2);
    }
  }
  return excerpt(route, {Duration::zero(), until});
}

}  // namespace

bool has_geometry(const Scenario& scenario) {
  const auto has_route = [](const auto& mover) { return mover.route != nullptr; };
  return !scenario.site.stations.empty() || !scenario.site.obstacles.empty() ||
         scenario.site.radio.shadowing || scenario.site.radio.fading > 0 ||
         std::ranges::any_of(scenario.devices, has_route) ||
         std::ranges::any_of(scenario.process.steps, has_route);
}

std::optional<Position> first_place_of(const Step& step) {
  return step.route ? step.route->track.front().at : step.at;
}

Track step_track(const Step& step, const Position& from, Duration duration) {
  if (step.route) return stretched(step.route->track, duration);
  return {{Duration::zero(), from}, {duration, step.at.value_or(from)}};
}

Track itinerary(const Scenario& scenario, const Schedule& schedule, DeviceId id) {
  const Device& device = scenario.devices[id];
  Track track =
      device.route ? along_route(scenario, device, schedule) : along_steps(scenario, schedule, id);
  if (const Duration lag = lag_of(device, id); lag > Duration::zero()) {
    for (Waypoint& point : track) point.t += lag;
    track.insert(track.begin(), {Duration::zero(), track.front().at});
  }
  return track;
}

}  // namespace notspot
