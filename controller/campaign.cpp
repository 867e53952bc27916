#include "controller/campaign.h"

#include <sched.h>

#include <numeric>

#include "controller/run_ahead.h"
#include "controller/trees.h"
#include "controller/workers/interruption.h"
#include "generator/coverage.h"
#include "results/result_folder.h"

namespace notspot {
namespace {

constexpr std::size_t default_runs_per_trial = 3;

CampaignResults results_before_any_run(const Scenario& scenario, const std::vector<TestCase>& tests,
                                       const CampaignOptions& options) {
  CampaignResults results{.scenario = scenario,
                          .seed = options.seed,
                          .strategy = options.strategy,
                          .trials = make_trials(scenario, tests)};
  results.budget = options.budget.value_or(default_runs_per_trial * results.trials.size());
  return results;
}

std::unique_ptr<Strategy> strategy_for(const CampaignResults& results,
                                       const std::vector<TrialFacts>& facts) {
  if (results.strategy == "rules")
    return rule_strategy(rules_of(results.scenario), results.trials, [&](std::size_t trial) {
      return trial_tree(results.scenario.process, results.trials[trial], facts[trial]);
    });
  std::vector<std::size_t> order(results.trials.size());
  std::iota(order.begin(), order.end(), 0);
  if (results.strategy == "random")
    Random{derive_seed(results.seed, "random strategy")}.shuffle(order);
  else if (results.strategy != "sequential")
    throw std::invalid_argument{"unknown strategy '" + results.strategy + "'"};
  return ordered_strategy(results.strategy, std::move(order));
}

Planner planner_for(CampaignResults& results, const Zones& zones) {
  const Scenario& scenario = results.scenario;
  std::vector<TrialFacts> facts;
  facts.reserve(results.trials.size());
  for (const Trial& trial : results.trials)
    facts.push_back(facts_of(scenario, zones, trial, results.seed));
  std::unique_ptr<Strategy> strategy = strategy_for(results, facts);
  const Coverage of_nothing = measure_coverage(scenario.process, zones, scenario.criterion, {});
  return {results, std::move(strategy), std::move(facts), of_nothing.missing.size()};
}

}  // namespace

const std::vector<std::string>& strategy_names() {
  static const std::vector<std::string> names{"rules", "sequential", "random"};
  return names;
}

Campaign::Campaign(const Scenario& scenario, const Zones& zones, const std::vector<TestCase>& tests,
                   CampaignOptions options)
    : options_{std::move(options)},
      results_{results_before_any_run(scenario, tests, options_)},
      planner_{planner_for(results_, zones)} {}

Estimate Campaign::estimate(const Executor& executor) {
  const Crowding crowding = executor.crowding();
  return estimate_campaign(results_, planner_, executor,
                           std::min(options_.jobs, available_cores() * crowding.runs_per_core));
}

const CampaignResults& Campaign::run(Executor& executor, const std::filesystem::path& folder) {
  const Interruption interruption;
  results_.folder = folder;
  ResultWriter writer{results_};
  return run(executor, folder, writer);
}

const CampaignResults& Campaign::run(Executor& executor, const std::filesystem::path& folder,
                                     RunStore& store) {
  const Interruption interruption;
  results_.folder = folder;
  executor.prepare(folder);
  RunAhead workers{results_, planner_, executor, store, options_.jobs};

  const std::vector<Record>& records = results_.records;
  while (results_.ending == Ending::unfinished) {
    const std::optional<RunKey> next = planner_.next();
    if (!next) {
      results_.ending = Ending::exhausted;
    } else if (options_.fail_fast && !records.empty() &&
               records.back().judgement.verdict == Verdict::fail) {
      results_.ending = Ending::fail_fast;
    } else if (records.size() >= results_.budget) {
      results_.ending = Ending::budget;
    } else if (std::optional<FinishedRun> run = workers.take(*next)) {
      store.append(planner_.record(std::move(run->observed)), run->files);
      drop_details();
    } else if (interruption.requested()) {
      results_.ending = Ending::interrupted;
    } else {
      workers.work_towards(*next);
    }
    if (options_.on_progress) options_.on_progress(results_);
  }
  store.finish(results_.ending);
  return results_;
}

bool Campaign::recall(Record earlier) {
  const std::optional<RunKey> next = planner_.next();
  if (!next || results_.records.size() >= results_.budget ||
      earlier.seed != trial_seed(results_.seed, results_.trials[next->trial], next->repeat))
    return false;
  planner_.record(std::move(earlier));
  drop_details();
  return true;
}

// Of the record before the last: forecasts go by the last.
void Campaign::drop_details() {
  if (options_.keep_details || results_.records.size() < 2) return;
  Record& record = results_.records[results_.records.size() - 2];
  bool first_to_judge = false;
  for (const Finding& finding : record.judgement.findings)
    first_to_judge |= finding.verdict != Verdict::none && judged_.insert(finding.check).second;
  if (first_to_judge) return;
  Record brief{.number = record.number, .trial = record.trial, .execution = record.execution};
  brief.judgement.verdict = record.judgement.verdict;
  std::swap(record, brief);
}

std::size_t available_cores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace notspot
