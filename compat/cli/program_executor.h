#pragma once

#include "compat/cli/emulator_executor.h"
#include "executors/real_time.h"

namespace notspot {

[[deprecated("use make_executor")]] inline std::unique_ptr<Executor> make_program_executor(
    const Scenario& scenario, const Zones& zones, const EmulatorOptions& options) {
  return make_real_time_executor(scenario, zones, options);
}

}  // namespace notspot
