// The goals that an algorithm cannot meet, and those that it left unmet.
#pragma once

#include <vector>

#include "generator/task.h"

namespace notspot::generator {

struct UnfitGoal {
  Goal goal;
  std::size_t steps_needed = 0;
};

// Takes out of the task each goal that no test case within its limit meets.
std::vector<UnfitGoal> remove_unfit_goals(Task& task);

// Adds paths until every goal is met. Goals are left where an algorithm was stopped, and where
// only a way with fewer steps than the cheapest stays within the limit.
void complete_paths(const Task& task, std::vector<Path>& paths);

}  // namespace notspot::generator
