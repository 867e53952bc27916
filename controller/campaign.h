// The loop: pick a trial, run it, log it.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "controller/estimate.h"
#include "controller/executor.h"
#include "controller/planner.h"
#include "model/zones.h"
#include "results/outcome.h"
#include "results/run_store.h"

namespace notspot {

// The first is the default.
const std::vector<std::string>& strategy_names();

inline constexpr std::size_t budget_limit = 1'000'000'000;

struct CampaignOptions {
  Seed seed = 1;
  std::string strategy = strategy_names().front();
  std::optional<std::size_t> budget;  // By default it follows from the number of trials.
  bool fail_fast = false;
  std::size_t jobs = 1;
  // On the wall clock. With one, the number of runs has no limit by default.
  std::optional<Duration> time_budget;
  // Otherwise only the last stays in memory, and outcome_of has a tally of the rest.
  bool keep_records = true;
  // Called after each record, and several times a second in between.
  std::function<void(const CampaignResults&)> on_progress;
};

class Campaign {
 public:
  // Writes nothing. Throws InputError for a bad rule, or a trial that cannot be scheduled.
  Campaign(const Scenario& scenario, const Zones& zones, const std::vector<TestCase>& tests,
           CampaignOptions options);
  // Over several scenarios, with the zones and the rules of the first, and the test cases of each.
  Campaign(const std::vector<const Scenario*>& scenarios, const Zones& zones,
           std::vector<std::vector<TestCase>> tests, CampaignOptions options);
  // Goes on after the earlier records, with their seed and strategy, and their budget unless the
  // options have one. Throws InputError where the rules would not have picked those runs.
  Campaign(const CampaignResults& earlier, const Zones& zones, CampaignOptions options);
  Campaign(const Campaign&) = delete;
  Campaign& operator=(const Campaign&) = delete;

  // About the parts of the user's rules that can never match.
  std::vector<Diagnostic> warnings() const;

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
  void take_turn(Executor& executor, const RunKey& key, RunStore& store);
  void drop_record();

  CampaignOptions options_;
  CampaignResults results_;
  Planner planner_;
  bool resumed_ = false;
  bool caught_up_ = false;
  std::shared_ptr<OutcomeTally> dropped_ = std::make_shared<OutcomeTally>();
};

// The cores that this process may use.
std::size_t available_cores();

}  // namespace notspot
