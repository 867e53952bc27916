// A stop of the back end is time in which nothing could be delivered.
#pragma once

#include "history/index.h"

namespace notspot {

// Fills in `index.back_end`, and each device's `link_and_back_end`. The links must be known.
void add_back_end_stops(HistoryIndex& index, const Expectations& expect);

}  // namespace notspot
