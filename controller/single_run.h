// One run outside any campaign.
#pragma once

#include <stdexcept>

#include "controller/executor.h"
#include "results/folder_layout.h"
#include "results/record.h"

namespace notspot {

struct Interrupted : std::runtime_error {
  Interrupted() : std::runtime_error{"the run was interrupted"} {}
};

// What was observed, after any reruns that its judgement asked for. Writes only `files`, which do
// not exist yet. Throws Interrupted on Ctrl-C.
Record run_single(Executor& executor, const Expectations& expect, const Trial& trial, Seed seed,
                  const RunFiles& files, RunAttempt attempt = {});

}  // namespace notspot
