// The software under test: whatever runs on the devices during a trial.
#pragma once

#include "model/schedule.h"

namespace notspot {

// Software is made at the start of the warm-up, and learns of outages only from the network.
class Software {
 public:
  virtual ~Software() = default;

  // The process's first step is about to begin: t = 0.
  virtual void begin() = 0;
  virtual void step_begins(const Step& /*step*/) {}
  // The run is over, and the network no longer carries anything.
  virtual void finish() {}
};

}  // namespace notspot
