// Runs for an executor that may not run ahead, because each run starts from what the last one left.
// So each runs in this process, and only once it has been picked.
#pragma once

#include <optional>
#include <span>

#include "controller/executor.h"
#include "results/folder_layout.h"
#include "results/record.h"

namespace notspot {

// Writes the run's history. Gives nothing where Ctrl-C cut it short.
std::optional<Record> run_in_turn(Executor& executor, const Trial& trial, Seed seed,
                                  const RunFiles& files, const Expectations& expect = {});

// Runs these logged runs again, for what they leave behind, with `scratch` for their files. Throws
// Interrupted, and std::runtime_error where one gives another verdict than it did.
void catch_up(Executor& executor, const CampaignResults& results, std::span<const Record> logged,
              const RunFiles& scratch);

}  // namespace notspot
