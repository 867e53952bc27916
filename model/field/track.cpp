#include "model/field/track.h"

#include <algorithm>

namespace notspot {

Position between(const Position& from, const Position& to, double share) {
  return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share,
          from.z + (to.z - from.z) * share};
}

Position position_at(const Track& track, Duration t) {
  const auto next = std::ranges::upper_bound(track, t, {}, &Waypoint::t);
  if (next == track.begin()) return next->at;
  const Waypoint& last = *std::prev(next);
  if (next == track.end()) return last.at;
  return between(last.at, next->at, to_seconds(t - last.t) / to_seconds(next->t - last.t));
}

Track excerpt(const Track& track, Interval time) {
  Track part{{Duration::zero(), position_at(track, time.begin)}};
  for (auto point = std::ranges::upper_bound(track, time.begin, {}, &Waypoint::t);
       point != track.end() && point->t <= time.end; ++point)
    part.push_back({point->t - time.begin, point->at});
  if (part.back().t < time.length()) part.push_back({time.length(), position_at(track, time.end)});
  return part;
}

Track stretched(Track track, Duration duration) {
  const Duration own = track.back().t;
  if (own == Duration::zero()) track.push_back({duration, track.back().at});
  if (own == Duration::zero() || own == duration) return track;
  const double scale = to_seconds(duration) / to_seconds(own);
  for (Waypoint& point : track)
    point.t =
        point.t == own ? duration : std::min(duration, from_seconds(to_seconds(point.t) * scale));
  return track;
}

double length_of(const Track& track) {
  double metres = 0;
  for (std::size_t i = 1; i < track.size(); ++i) metres += distance(track[i - 1].at, track[i].at);
  return metres;
}

}  // namespace notspot
