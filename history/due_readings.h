// The readings that a program said it would make, and never logged.
#pragma once

#include "history/index.h"

namespace notspot {

// Adds them to their devices' readings, in time order, marked `only_due`.
void add_due_readings(HistoryIndex& index);

}  // namespace notspot
