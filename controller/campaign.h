// The loop: pick a trial, run it, log it.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "controller/estimate.h"
#include "controller/executor.h"
#include "controller/planner.h"
#include "model/zones.h"
#include "results/record.h"
#include "results/run_store.h"

namespace notspot {

// The first is the default.
const std::vector<std::string>& strategy_names();

struct CampaignOptions {
  Seed seed = 1;
  std::string strategy = strategy_names().front();
  std::optional<std::size_t> budget;  // By default three times the number of trials.
  bool fail_fast = false;
  std::size_t jobs = 1;
  // Otherwise the records in memory keep only what the campaign's outcome depends on.
  bool keep_details = true;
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

  // The same, with the runs going to `store`.
  const CampaignResults& run(Executor& executor, const std::filesystem::path& folder,
                             RunStore& store);

  // Before `run`: takes a record from an earlier attempt as the next, if it is the next pick's.
  bool recall(Record earlier);

  const CampaignResults& results() const { return results_; }

 private:
  void drop_details();

  CampaignOptions options_;
  CampaignResults results_;
  Planner planner_;
  std::set<Check> judged_;  // By the records whose findings drop_details has spared.
};

// The cores that this process may use.
std::size_t available_cores();

}  // namespace notspot
