#include "controller/campaign.h"

#include <sched.h>

#include <algorithm>
#include <chrono>
#include <iterator>
#include <utility>

#include "controller/derive/recipe.h"
#include "controller/in_turn.h"
#include "controller/inspect.h"
#include "controller/run_ahead.h"
#include "controller/single_run.h"
#include "controller/workers/interruption.h"
#include "results/parts.h"
#include "results/result_folder.h"

namespace notspot {
namespace {

CampaignResults results_before_any_run(const std::vector<const Scenario*>& scenarios,
                                       std::vector<std::vector<TestCase>> tests,
                                       const CampaignOptions& options) {
  CampaignResults results{
      .scenario = *scenarios.front(), .seed = options.seed, .strategy = options.strategy};
  for (std::size_t part = 0; part < scenarios.size() && scenarios.size() > 1; ++part) {
    if (part > 0) results.further.push_back(*scenarios[part]);
    for (TestCase& test : tests[part]) test.id = name_in_campaign(*scenarios[part], test.id);
  }
  list_trials(results, tests);
  const bool derives = options.strategy == "rules" && any_derives(rules_of(results));
  const std::size_t by_default =
      default_runs_per_trial * results.trials.size() + (derives ? default_runs_to_derive : 0);
  results.budget = options.budget.value_or(options.time_budget ? budget_limit : by_default);
  results.time_budget = options.time_budget;
  return results;
}

CampaignResults results_to_resume(const CampaignResults& earlier, const CampaignOptions& options) {
  CampaignResults results = without_runs(earlier);
  if (options.budget || options.time_budget) {
    results.budget = options.budget.value_or(budget_limit);
    results.time_budget = options.time_budget;
  }
  return results;
}

}  // namespace

const std::vector<std::string>& strategy_names() {
  static const std::vector<std::string> names{"rules", "sequential", "random"};
  return names;
}

Campaign::Campaign(const Scenario& scenario, const Zones& zones, const std::vector<TestCase>& tests,
                   CampaignOptions options)
    : Campaign{std::vector{&scenario}, zones, {tests}, std::move(options)} {}

Campaign::Campaign(const std::vector<const Scenario*>& scenarios, const Zones& zones,
                   std::vector<std::vector<TestCase>> tests, CampaignOptions options)
    : options_{std::move(options)},
      results_{results_before_any_run(scenarios, std::move(tests), options_)},
      planner_{planner_for(results_, zones)} {}

Campaign::Campaign(const CampaignResults& earlier, const Zones& zones, CampaignOptions options)
    : options_{std::move(options)},
      results_{results_to_resume(earlier, options_)},
      planner_{planner_for(results_, zones)},
      resumed_{true} {
  if (results_.budget < earlier.records.size())
    throw InputError{{"--budget"},
                     "the campaign already has " + counted(earlier.records.size(), "run"),
                     "the budget counts those too"};
  for (const Record& record : earlier.records) retrace(planner_, earlier, record);
}

std::vector<Diagnostic> Campaign::warnings() const {
  if (results_.scenario.rules.empty() || results_.strategy != "rules") return {};
  const std::vector<PlanningRule> rules = rules_of(results_);
  Shape shape = shape_of(results_, planner_.facts());
  if (any_derives(rules)) admit_derived_trials(shape);
  std::vector<Diagnostic> warnings = lint_rules(rules, shape);
  for (const PlanningRule& rule : rules)
    for (const Scenario* scenario : scenarios_of(results_))
      if (rule.derive && !rule.shipped)
        std::ranges::move(lint_recipe(*rule.derive, *scenario, shape),
                          std::back_inserter(warnings));
  return warnings;
}

Estimate Campaign::estimate(const Executor& executor) {
  const Crowding crowding = executor.crowding();
  return estimate_campaign(results_, planner_, executor,
                           std::min(options_.jobs, available_cores() * crowding.runs_per_core));
}

const CampaignResults& Campaign::run(Executor& executor, const std::filesystem::path& folder) {
  const Interruption interruption;
  results_.folder = folder;
  ResultWriter writer{results_, resumed_};
  return run(executor, folder, writer);
}

const CampaignResults& Campaign::run(Executor& executor, const std::filesystem::path& folder,
                                     RunStore& store) {
  const Interruption interruption;
  results_.folder = folder;
  const auto started = std::chrono::steady_clock::now();
  const auto out_of_time = [&] {
    return results_.time_budget &&
           std::chrono::steady_clock::now() - started >= *results_.time_budget;
  };
  if (!resumed_) executor.prepare(folder);
  RunAhead workers{results_, planner_, executor, store, options_.jobs};

  const std::vector<Record>& records = results_.records;
  while (results_.ending == Ending::unfinished) {
    const std::optional<RunKey> next = planner_.next();
    if (!next) {
      results_.ending = planner_.stopped() ? Ending::stop_when : Ending::exhausted;
    } else if (options_.fail_fast && !records.empty() &&
               records.back().judgement.verdict == Verdict::fail) {
      results_.ending = Ending::fail_fast;
    } else if (planner_.logged() >= results_.budget || out_of_time()) {
      results_.ending = Ending::budget;
    } else if (std::optional<FinishedRun> run = workers.take(*next)) {
      store.append(planner_.record(std::move(run->observed)), run->files);
      drop_record();
    } else if (interruption.requested()) {
      results_.ending = Ending::interrupted;
    } else if (!executor.traits().may_run_ahead) {
      take_turn(executor, *next, store);
    } else {
      workers.work_towards(*next);
    }
    if (options_.on_progress) options_.on_progress(results_);
  }
  store.finish(results_.ending);
  return results_;
}

void Campaign::take_turn(Executor& executor, const RunKey& key, RunStore& store) try {
  if (!std::exchange(caught_up_, true)) {
    executor.start_afresh(results_.folder, results_.seed);
    catch_up(executor, results_, results_.records, store.pending_files());
  }
  const Trial& trial = planner_.trial(key);
  const RunFiles files = store.pending_files();
  const Record observed = run_single(executor, results_.scenario.expect, trial,
                                     trial_seed(results_.seed, trial, key.repeat), files);
  store.append(planner_.record(observed), files);
} catch (const Interrupted&) {
  results_.ending = Ending::interrupted;
}

bool Campaign::recall(Record earlier) {
  const std::optional<RunKey> next = planner_.next();
  if (!next || planner_.logged() >= results_.budget ||
      earlier.seed != trial_seed(results_.seed, planner_.trial(*next), next->repeat))
    return false;
  planner_.record(std::move(earlier));
  drop_record();
  return true;
}

// Only the one before the last, since forecasts go by the last.
void Campaign::drop_record() {
  if (options_.keep_records || results_.records.size() < 2) return;
  const auto record = results_.records.end() - 2;
  results_.dropped = dropped_;
  dropped_->add(record->judgement, results_.scenario.expect);
  results_.records.erase(record);
}

std::size_t available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace notspot
