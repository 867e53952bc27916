// The lifetime of ns-3's simulator, which is global: one Simulation at a time in a process.
#pragma once

#include "base/random.h"
#include "base/text/units.h"

namespace notspot {

struct SimulationOptions {
  Seed seed = 1;
  bool checksums = false;  // They cost time, and matter only to what reads frames outside ns-3.
};

// Must outlive everything that holds ns-3 objects or timers.
class Simulation {
 public:
  explicit Simulation(const SimulationOptions& options);
  ~Simulation();
  Simulation(const Simulation&) = delete;
  Simulation& operator=(const Simulation&) = delete;

  void run_until(Duration t);
};

}  // namespace notspot
