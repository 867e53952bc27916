#pragma once

#include "history/event.h"
#include "results/record.h"

namespace notspot {

// The part of a record that a history alone decides: its judgement, path and times.
Record observe(const History& history, const Expectations& expect);

// The same for a run that the harness could not finish.
Record harness_error(std::string cause);

}  // namespace notspot
