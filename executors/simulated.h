// Runs software that lives inside ns-3: the built-in one, or a user's applications.
#pragma once

#include "executors/factory.h"

namespace notspot {

std::unique_ptr<Executor> make_simulated_executor(const Scenario& scenario, const Zones& zones,
                                                  const ExecutorOptions& options);

// The other radios cost far more to simulate.
bool has_only_quick_links(const Scenario& scenario);

}  // namespace notspot
