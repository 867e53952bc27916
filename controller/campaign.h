// The loop: pick a trial, run it, log it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "controller/estimate.h"
#include "controller/executor.h"
#include "controller/planner.h"
#include "model/zones.h"
#include "results/record.h"

namespace notspot {

// The first is the default.
const std::vector<std::string>& strategy_names();

struct CampaignOptions {
  Seed seed = 1;
  std::string strategy = strategy_names().front();
  std::optional<std::size_t> budget;  // By default three times the number of trials.
  bool fail_fast = false;
  std::size_t jobs = 1;
  // Called after each record, and several times a second in between.
  std::function<void(const CampaignResults&)> on_progress;
};

class Campaign {
 public:
  // Writes nothing. Throws InputError for a bad rule, or a trial that cannot be scheduled.
  Campaign(const Scenario& scenario, const Zones& zones, const std::vector<TestCase>& tests,
           CampaignOptions options);
  Campaign(const Campaign&) = delete;
  Campaign& operator=(const Campaign&) = delete;

  // Should every run pass. Call it before `run`.
  Estimate estimate(const Executor& executor);

  // Call it once, with the path of an OutputFolder. Ctrl-C ends it in good order.
  const CampaignResults& run(Executor& executor, const std::filesystem::path& folder);

 private:
  CampaignOptions options_;
  CampaignResults results_;
  Planner planner_;
};

// The cores that this process may use.
std::size_t available_cores();

}  // namespace notspot
