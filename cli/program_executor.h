// The controller's Executor for real programs.
#pragma once

#include "cli/emulator_executor.h"

namespace notspot {

// As make_emulator_executor, which calls it. Also throws what preflight_programs does.
std::unique_ptr<Executor> make_program_executor(const Scenario& scenario, const Zones& zones,
                                                const EmulatorOptions& options);

}  // namespace notspot
