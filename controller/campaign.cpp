#include "controller/campaign.h"

#include <sched.h>

#include <chrono>
#include <utility>

#include "controller/in_turn.h"
#include "controller/inspect.h"
#include "controller/run_ahead.h"
#include "controller/single_run.h"
#include "controller/workers/interruption.h"
#include "results/result_folder.h"

namespace notspot {
namespace {

CampaignResults results_before_any_run(const Scenario& scenario, const std::vector<TestCase>& tests,
                                       const CampaignOptions& options) {
  CampaignResults results{.scenario = scenario,
                          .seed = options.seed,
                          .strategy = options.strategy,
                          .trials = make_trials(scenario, tests)};
  results.budget = options.budget.value_or(
      options.time_budget ? budget_limit : default_runs_per_trial * results.trials.size());
  results.time_budget = options.time_budget;
  return results;
}

CampaignResults results_to_resume(const CampaignResults& earlier, const CampaignOptions& options) {
  CampaignResults results{.folder = earlier.folder,
                          .scenario = earlier.scenario,
                          .seed = earlier.seed,
                          .strategy = earlier.strategy,
                          .trials = earlier.trials,
                          .budget = earlier.budget,
                          .time_budget = earlier.time_budget};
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
    : options_{std::move(options)},
      results_{results_before_any_run(scenario, tests, options_)},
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
  return lint_rules(rules_of(results_.scenario), shape_of(results_, planner_.facts()));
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
  const Trial& trial = results_.trials[key.trial];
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
      earlier.seed != trial_seed(results_.seed, results_.trials[next->trial], next->repeat))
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
