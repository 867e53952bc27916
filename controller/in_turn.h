// Runs TTCN-3 testcases, whose system stays up between them. So each runs in this process, and only
// once it has been picked.
#pragma once

#include <optional>

#include "controller/executor.h"
#include "results/folder_layout.h"
#include "results/record.h"

namespace notspot {

// Writes the run's history. Gives nothing where Ctrl-C cut it short.
std::optional<Record> run_in_turn(Executor& executor, const Trial& trial, Seed seed,
                                  const RunFiles& files);

// All of a record that the testcase's history decides.
Record observe_testcase(const History& history);

}  // namespace notspot
