#include "executors/factory.h"

#include "emulator/idle_selectors.h"
#include "emulator/preflight.h"
#include "executors/real_time.h"
#include "executors/simulated.h"
#include "executors/ttcn3/titan_executor.h"
#include "executors/virtual/virtual_time.h"

namespace notspot {

std::unique_ptr<Executor> make_executor(const Scenario& scenario, const Zones& zones,
                                        const ExecutorOptions& options) {
  if (scenario.ttcn3) return make_ttcn3_executor(scenario, options);
  for (const Diagnostic& warning : check_scenario(scenario, zones))
    if (options.replayed.empty()) options.warn(warning);
  if (has_virtual_time(scenario)) return make_virtual_time_executor(scenario, zones, options);
  if (has_programs(scenario)) return make_real_time_executor(scenario, zones, options);
  return make_simulated_executor(scenario, zones, options);
}

std::vector<Diagnostic> check_scenario(const Scenario& scenario, const Zones& zones) {
  if (scenario.ttcn3) return {};
  preflight(scenario, zones);
  return idle_selectors(scenario);
}

bool runs_inside_simulator(const Scenario& scenario) {
  return !scenario.ttcn3 && !has_programs(scenario);
}

ExecutorFactory executor_factory(ExecutorOptions options) {
  return [options = std::move(options)](const Scenario& scenario, const Zones& zones) {
    return make_executor(scenario, zones, options);
  };
}

}  // namespace notspot
