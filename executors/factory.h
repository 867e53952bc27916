// The one place that chooses how a scenario's trials are run.
#pragma once

#include <memory>

#include "controller/executor.h"
#include "executors/options.h"
#include "model/zones.h"

namespace notspot {

// The scenario and its zones must outlive the executor. Throws InputError where the scenario cannot
// be run.
std::unique_ptr<Executor> make_executor(const Scenario& scenario, const Zones& zones,
                                        const ExecutorOptions& options = {});

// The warnings and errors of make_executor that need no program and no file written.
std::vector<Diagnostic> check_scenario(const Scenario& scenario, const Zones& zones);

// Whether its executor starts no program, neither to be made nor to run a trial.
bool runs_inside_simulator(const Scenario& scenario);

// make_executor, for the parts that know only the interface.
ExecutorFactory executor_factory(ExecutorOptions options = {});

}  // namespace notspot
