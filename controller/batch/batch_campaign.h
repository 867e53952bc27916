// Runs one campaign of a batch into its journal, carrying on from what is there.
#pragma once

#include <filesystem>
#include <functional>

#include "controller/batch/prepared_point.h"

namespace notspot {

struct BatchJob {
  const Study& study;
  std::filesystem::path folder;
  ExecutorFactory make_executor;
  std::string build;  // Tells builds of one version apart.
  // Without it, one for each core; more where trials mostly wait.
  std::optional<std::size_t> jobs;
};

// Returns whether it finished; otherwise a signal stopped it. Throws InputError for a trial that
// cannot be scheduled, and another exception where results cannot be written. `before_logging`
// is called for each run, and may throw to keep it out.
bool run_batch_campaign(const BatchJob& job, const PreparedPoint& prepared, Seed seed,
                        std::size_t workers, const std::function<void()>& before_logging);

}  // namespace notspot
