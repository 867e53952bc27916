// Runs a batch's campaigns side by side on this machine. Each lane is a process that takes one
// campaign after another, so no step of a batch waits for a single coordinator.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/diagnostic.h"
#include "controller/batch/batch_campaign.h"

namespace notspot {

struct BatchProgress {
  std::size_t campaigns = 0;  // Finished.
  std::size_t runs = 0;
};

struct BatchEffort {
  BatchProgress made;
  bool interrupted = false;
  std::optional<Diagnostic> refusal;  // Of a campaign that cannot be run. The others went on.
  std::optional<Diagnostic> failure;  // It ended the work, as a full disk does.
};

// Ctrl-C ends it at once; the journals lose only the runs that were under way.
BatchEffort run_in_lanes(const BatchJob& job, const std::vector<std::size_t>& campaigns,
                         const std::function<void(const BatchProgress&)>& on_progress);

}  // namespace notspot
