#include "emulator/programs/limits.h"

#include <algorithm>

namespace notspot {

Duration max_lag(const ProgramSettings& settings, double speed) {
  using namespace std::chrono_literals;
  // A shared machine holds a process up for 100 ms now and then, whatever its speed.
  const auto usual = std::max<Duration>(500ms, std::chrono::ceil<Duration>(150ms * speed));
  return settings.max_lag.value_or(usual);
}

Duration settling_time(const Device& device, double speed) {
  const Duration one_way = device.link ? device.link->delay : Duration{};
  return std::chrono::milliseconds{200} + std::chrono::ceil<Duration>(6 * one_way / speed);
}

Duration usual_overhead(const Scenario& scenario) {
  Duration total{};
  for (const Device& device : scenario.devices)
    total += std::chrono::milliseconds{300} * std::ssize(device.deployment.programs);
  return total;
}

Duration longest_overhead(const Scenario& scenario) {
  Duration total = collect_patience + shutdown_patience + std::chrono::minutes{1};
  for (const Device& device : scenario.devices)
    for (const Program& program : device.deployment.programs) total += program.ready.within;
  return total;
}

std::size_t runs_per_core(const ProgramSettings& settings) {
  return static_cast<std::size_t>(std::clamp(30 / settings.speed, 1.0, 16.0));
}

}  // namespace notspot
