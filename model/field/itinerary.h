// Where each device is throughout a trial. The schedule's outages and the emulator both go by this.
#pragma once

#include <optional>

#include "model/field/track.h"

namespace notspot {

// Whether the scenario has stations, obstacles, routes, shadowing or fading. Without them, the only
// outages are those that it models, and a place out of range is a mistake.
bool has_geometry(const Scenario& scenario);

// Where a device begins whose first step with a place is this one. None if it has no place.
std::optional<Position> first_place_of(const Step& step);

// How a device that is at `from` moves in this step of its own.
Track step_track(const Step& step, const Position& from, Duration duration);

// Needs only the schedule's `visits`, `field_end` and `seed`.
Track itinerary(const Scenario& scenario, const Schedule& schedule, DeviceId id);

}  // namespace notspot
