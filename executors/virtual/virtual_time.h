// Runs real programs in virtual time: each trial whole, with ns-3, in a guest kernel of its own.
#pragma once

#include "executors/factory.h"

namespace notspot {

// Also throws std::runtime_error, with a hint, where no guest can run.
std::unique_ptr<Executor> make_virtual_time_executor(const Scenario& scenario, const Zones& zones,
                                                     const ExecutorOptions& options);

}  // namespace notspot
