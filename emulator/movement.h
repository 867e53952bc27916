// Moves the devices' nodes along their itineraries.
#pragma once

#include <vector>

#include "model/field/track.h"

namespace notspot {

class Network;

class Movement {
 public:
  // Puts each device where it starts. One that starts out of reach spends the warm-up by its
  // station, so that its software has been online, as it has before a zone at the first step.
  Movement(const Scenario& scenario, const Schedule& schedule, const Network& network);

  // Sets them going at t = 0.
  void cue();

  // Where the step's device is by its end.
  Position destination(const Visit& visit) const;

 private:
  void place(DeviceId device, const Position& at) const;
  void leave(DeviceId device, std::size_t waypoint);

  const Scenario& scenario_;
  const Network& network_;
  std::vector<Track> tracks_;
};

}  // namespace notspot
