// Runs TTCN-3 testcases on Eclipse Titan.
#pragma once

#include "executors/factory.h"

namespace notspot {

// Reads the testcases of the scenario's modules into it. Throws InputError.
void read_modules(Scenario& scenario, const ExecutorOptions& options);

// Builds the suite. Throws InputError.
std::unique_ptr<Executor> make_ttcn3_executor(const Scenario& scenario,
                                              const ExecutorOptions& options);

}  // namespace notspot
