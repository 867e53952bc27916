// Moves the devices' nodes along the path.
#pragma once

#include <vector>

#include "emulator/clock.h"
#include "model/scenario.h"

namespace notspot {

class Network;

class Movement {
 public:
  // Puts each device where it starts: at its own `at`, else at its first one on the path, else by
  // its access point.
  Movement(const Scenario& scenario, const Path& path, const Network& network);

  // Goes in a straight line, at the speed that arrives after `duration`.
  void go(DeviceId device, const Position& to, Duration duration);

  // Where the device is going, or else where it is.
  const Position& destination(DeviceId device) const { return destinations_[device]; }

 private:
  void arrive(DeviceId device);

  const Network& network_;
  std::vector<Position> destinations_;
  std::vector<Timer> arrivals_;
};

}  // namespace notspot
