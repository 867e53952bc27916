// How much work a batch is, found without doing it.
#pragma once

#include <vector>

#include "controller/batch/batch_campaign.h"

namespace notspot {

struct BatchEstimate {
  std::size_t runs = 0;  // Should every run pass.
  bool counted = true;   // Otherwise it was scaled up from a sample of the campaigns.
  Duration time{};
};

// Makes suites and plans for some seconds, and times a few trials in `scratch`. Throws InputError.
BatchEstimate estimate_batch(const BatchJob& job, const std::vector<std::size_t>& campaigns,
                             const std::filesystem::path& scratch);

}  // namespace notspot
