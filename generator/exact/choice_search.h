// The exact search where a goal may have several arcs (the generalised rural postman problem).
#pragma once

#include "generator/task.h"

namespace notspot::generator {

// For a task with a goal graph.
Answer search_with_choices(const Task& task, Budget& budget);
Cost quick_bound_with_choices(const Task& task);

}  // namespace notspot::generator
