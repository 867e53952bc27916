#include "executors/virtual/guest_cost.h"

#include "emulator/cost.h"

namespace notspot {

std::uint64_t guest_memory(const Scenario& scenario) {
  constexpr std::uint64_t mebibyte = 1 << 20;
  return scenario.programs.guest.memory.value_or((1024 + 32 * scenario.devices.size()) * mebibyte);
}

// In seconds. Fitted to what bench/virtual_time.py measures.
Duration guest_cost(const Scenario& scenario, Duration length) {
  constexpr double to_boot = 0.3;
  constexpr double to_start = 0.05;
  constexpr double idle_second = 0.1e-3;
  constexpr double each_reading = 0.7e-3;
  double fixed = to_boot;
  double each_second = cost_per_second(scenario);
  for (const Device& device : scenario.devices) {
    bool says_how_often = false;
    for (const Program& program : device.deployment.programs) {
      fixed += to_start;
      each_second += idle_second;
      if (!program.produces_every) continue;
      each_second += each_reading / to_seconds(*program.produces_every);
      says_how_often = true;
    }
    if (device.link && !says_how_often) each_second += each_reading;
  }
  return from_seconds(fixed + each_second * to_seconds(length));
}

}  // namespace notspot
