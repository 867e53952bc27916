// The scenario's `files`, as the runs of one campaign get them.
#pragma once

#include "executors/options.h"
#include "model/scenario.h"

namespace notspot {

class ProgramFiles {
 public:
  // Throws InputError where they cannot be had. The scenario must outlive this.
  ProgramFiles(const Scenario& scenario, const ExecutorOptions& options);

  // Copies them into a result folder, so that later changes affect no run and no replay.
  void keep_in(const std::filesystem::path& results);
  // Empty until they are kept somewhere.
  const std::filesystem::path& folder() const { return folder_; }

 private:
  const Scenario& scenario_;
  std::filesystem::path out_;  // In a batch, it holds the results of many campaigns.
  std::filesystem::path folder_;
};

}  // namespace notspot
