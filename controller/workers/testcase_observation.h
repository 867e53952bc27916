// What the history of a TTCN-3 testcase says for the log.
#pragma once

#include "results/record.h"

namespace notspot {

// All of a record that the history decides.
Record observe_testcase(const History& history);

}  // namespace notspot
