#include "model/field/route.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/files.h"
#include "base/text/text.h"
#include "model/field/earth.h"
#include "model/field/link_trace.h"

namespace notspot {
namespace {

std::vector<GpxPoint> chosen_points(const Route& route, const Gpx& gpx) {
  if (!route.gpx_track) return points_of(gpx.tracks);
  const std::string& wanted = route.gpx_track->value;
  auto chosen = std::ranges::find(gpx.tracks, wanted, &GpxTrack::name);
  std::vector<std::string> choices;
  for (auto track = gpx.tracks.begin(); track != gpx.tracks.end(); ++track) {
    const std::string number = std::to_string(choices.size() + 1);
    if (chosen == gpx.tracks.end() && number == wanted) chosen = track;
    choices.push_back(track->name.empty() ? number : fmt::format("{} '{}'", number, track->name));
  }
  std::vector<GpxPoint> points;
  if (chosen != gpx.tracks.end()) points = points_of({*chosen});
  if (!points.empty()) return points;
  throw InputError{route.gpx_track->where,
                   chosen == gpx.tracks.end()
                       ? fmt::format("{} has no track '{}'", route.file.value, wanted)
                       : fmt::format("the track '{}' has no point", wanted),
                   "give a track's number or name: " + abridged(choices, 8)};
}

// From the first waypoint to each.
std::vector<double> metres_along(const Track& track) {
  std::vector<double> metres{0};
  for (std::size_t i = 1; i < track.size(); ++i)
    metres.push_back(metres.back() + distance(track[i - 1].at, track[i].at));
  return metres;
}

Duration travel_time(const Route& route, double seconds) {
  if (seconds > to_seconds(longest_recording))
    throw InputError{route.file.where, "the route lasts over ten years", "give it a 'speed'"};
  return from_seconds(seconds);
}

void pace_evenly(Track& track, const Route& route, double speed) {
  const std::vector<double> metres = metres_along(track);
  for (std::size_t i = 0; i < track.size(); ++i) track[i].t = travel_time(route, metres[i] / speed);
}

// Points without a time are passed at the speed between their timed neighbours, or else at the
// mean.
void pace_as_recorded(Track& track, const Route& route, const std::vector<GpxPoint>& points,
                      const std::vector<std::size_t>& timed) {
  const std::vector<double> metres = metres_along(track);
  const auto pace = [&](std::size_t a, std::size_t b) {
    const double way = metres[b] - metres[a];
    return way > 0 ? to_seconds(*points[b].time - *points[a].time) / way : 0;
  };
  const double mean_pace = pace(timed.front(), timed.back());
  const double lead_in = metres[timed.front()] * mean_pace;
  for (std::size_t i = 0; i < track.size(); ++i) {
    const auto next = std::ranges::upper_bound(timed, i);
    double seconds = metres[i] * mean_pace;
    if (next != timed.begin()) {
      const std::size_t last = *std::prev(next);
      seconds = lead_in + to_seconds(*points[last].time - *points[timed.front()].time) +
                (metres[i] - metres[last]) * (next == timed.end() ? mean_pace : pace(last, *next));
    }
    track[i].t = std::max(travel_time(route, seconds), i > 0 ? track[i - 1].t : Duration::zero());
  }
}

Track chosen_part(const Track& track, const Route& route) {
  if (!route.from && !route.to) return track;
  const Duration end = track.back().t;
  if (route.from && route.from->value >= end) {
    throw InputError{route.from->where,
                     fmt::format("'from' is past the route's end, at {}", format_duration(end))};
  }
  return excerpt(
      track, {route.from ? route.from->value : Duration::zero(), route.to ? route.to->value : end});
}

}  // namespace

Track route_along(const Route& route, const Gpx& gpx, const GeoPoint& origin, std::string_view text,
                  const std::string& file) {
  if (route.node) throw InputError{route.node->where, "a GPX file has no nodes", "use 'track'"};
  const std::vector<GpxPoint> points = chosen_points(route, gpx);
  Track track;
  std::vector<std::size_t> timed;
  for (const GpxPoint& point : points) {
    if (point.time && !route.speed) {
      if (!timed.empty() && *point.time < *points[timed.back()].time) {
        throw InputError{locate(text, point.offset, file), "time goes backwards at this point",
                         "choose one 'track', or give the route a 'speed' in place of its times"};
      }
      timed.push_back(track.size());
    }
    track.push_back({Duration::zero(), project(point.place, origin)});
  }

  if (!timed.empty() && points[timed.front()].time != points[timed.back()].time) {
    pace_as_recorded(track, route, points, timed);
  } else if (route.speed || (!route.sets_duration && !route.from && !route.to)) {
    pace_evenly(track, route, route.speed.value_or(1));
  } else {
    throw InputError{
        route.file.where, "the route's points have no times",
        fmt::format("give it a speed: 'route: {{file: {}, speed: 30km/h}}'", route.file.value)};
  }
  return chosen_part(track, route);
}

Track route_along(const Route& route, const Ns2Nodes& nodes) {
  if (route.gpx_track)
    throw InputError{route.gpx_track->where, "an ns-2 file has no tracks", "use 'node'"};
  auto chosen = route.node ? nodes.find(route.node->value) : nodes.begin();
  if (chosen == nodes.end() || (!route.node && nodes.size() > 1)) {
    std::vector<std::string> numbers;
    for (const auto& node : nodes) numbers.push_back(std::to_string(node.first));
    throw InputError{route.node ? route.node->where : route.file.where,
                     route.node
                         ? fmt::format("{} has no node {}", route.file.value, route.node->value)
                         : fmt::format("{} has {} nodes", route.file.value, nodes.size()),
                     fmt::format("choose one of {}: 'route: {{file: {}, node: {}}}'",
                                 abridged(numbers, 10), route.file.value, numbers.front())};
  }
  Track track = track_of(chosen->second);
  if (route.speed) pace_evenly(track, route, *route.speed);
  return chosen_part(track, route);
}

}  // namespace notspot
