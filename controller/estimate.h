// How long a campaign will take, worked out before its first run.
#pragma once

#include "controller/executor.h"
#include "controller/planner.h"

namespace notspot {

// In wall time.
struct Estimate {
  std::size_t runs = 0;
  std::size_t side_by_side = 0;
  Duration longest_run{};
  Duration total{};
};

// Deals the picks that `planner` foresees to `lanes` workers, each to the first that is free.
Estimate estimate_campaign(const CampaignResults& results, Planner& planner,
                           const Executor& executor, std::size_t lanes);

}  // namespace notspot
