// The first stage of both Shortest Path Composition and Enforced Prime Paths.
#pragma once

#include "generator/task.h"

namespace notspot::generator {

// The task as one of covering pairs. Each entry gets the shortest limited path to an exit, an
// uncovered one if it can reach any; each exit that is left gets the shortest from an entry.
// A task with a goal graph stays as it is.
Task with_needed_pairs(const Task& task);

}  // namespace notspot::generator
