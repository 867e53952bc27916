// Where something is, over time.
#pragma once

#include <vector>

#include "model/schedule.h"

namespace notspot {

struct Waypoint {
  Duration t{};
  Position at;
  bool operator==(const Waypoint&) const = default;
};

// In time order from t = 0, and never empty. Movement between two waypoints is straight and even,
// two at one time are a jump, and after the last there is none.
using Track = std::vector<Waypoint>;

Position between(const Position& from, const Position& to, double share);

// After any jump at `t`.
Position position_at(const Track& track, Duration t);

// The part within `time`, counted from its beginning.
Track excerpt(const Track& track, Interval time);

// The same way, taking `duration`.
Track stretched(Track track, Duration duration);

// In metres.
double length_of(const Track& track);

}  // namespace notspot
