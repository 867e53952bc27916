// Runs real programs against the wall clock.
#pragma once

#include "executors/factory.h"

namespace notspot {

std::unique_ptr<Executor> make_real_time_executor(const Scenario& scenario, const Zones& zones,
                                                  const ExecutorOptions& options);

}  // namespace notspot
