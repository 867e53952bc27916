// Runs a logged trial again, with its seed, and compares.
#pragma once

#include <string>

#include "controller/executor.h"
#include "results/folder_layout.h"
#include "results/record.h"

namespace notspot {

struct Replay {
  Record record;           // The logged record, with what was observed this time.
  std::string difference;  // The first one, in words. Empty if history and verdicts are the same.
  bool same_outages = false;            // As far as both runs got.
  bool as_promised = false;             // All that `promised` says repeats did.
  Repeats promised = Repeats::history;  // By the executor's traits, unless a program spun.
};

// Writes `files`, which do not exist yet. Where the executor may not run ahead, the runs before it
// are repeated too, into the same folder. Throws std::runtime_error on Ctrl-C.
Replay replay(const CampaignResults& results, const Record& logged, Executor& executor,
              const RunFiles& files);

}  // namespace notspot
