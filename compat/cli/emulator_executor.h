#pragma once

#include "executors/factory.h"

namespace notspot {

using EmulatorOptions = ExecutorOptions;

[[deprecated("use make_executor")]] inline std::unique_ptr<Executor> make_emulator_executor(
    const Scenario& scenario, const Zones& zones, const EmulatorOptions& options) {
  return make_executor(scenario, zones, options);
}

}  // namespace notspot
