// The software under test: whatever runs on the devices during a trial.
#pragma once

#include "emulator/simulation.h"
#include "model/schedule.h"

namespace notspot {

// Software is made at the start of the warm-up, and learns of outages only from the network.
class Software {
 public:
  virtual ~Software() = default;

  // Software that needs more than the warm-up runs it here, and moves t = 0 to its end.
  virtual void get_ready(Simulation& /*simulation*/) {}
  // Everything in the schedule has been cued.
  virtual void run(Simulation& simulation, const Schedule& schedule) {
    simulation.run_until(schedule.end);
  }

  // The process's first step is about to begin: t = 0.
  virtual void begin() = 0;
  // Called for each member where the step is a fleet's.
  virtual void step_begins(const Step& /*step*/, DeviceId /*device*/) {}
  virtual void restart(const Restart& restart) = 0;
  // Moves the step's names and retires its servers, before all else that it does.
  virtual void rearrange(const Step& /*step*/) {}
  // Moves the date. Only real programs in virtual time have one that can be moved.
  virtual void step_clock(Duration /*by*/) {}
  // The run is over, and the network no longer carries anything.
  virtual void finish() {}
};

}  // namespace notspot
