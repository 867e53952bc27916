#pragma once

#include "cli/shrinking.h"
#include "executors/simulated.h"

namespace notspot {

[[deprecated("use Executor::traits")]] inline bool is_quick_to_shrink(const Scenario& scenario) {
  return !has_programs(scenario) && has_only_quick_links(scenario);
}

}  // namespace notspot
