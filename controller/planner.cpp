#include "controller/planner.h"

#include <numeric>

#include "generator/goal_set.h"
#include "model/written_suite.h"
#include "results/folder_layout.h"

namespace notspot {
namespace {

std::vector<TrialRange> changes_between(const IndexSet& before, const IndexSet& now) {
  std::vector<TrialRange> ranges;
  now.for_each_difference(before, [&](std::size_t trial) {
    if (!ranges.empty() && ranges.back().last + 1 == trial)
      ranges.back().last = trial;
    else
      ranges.push_back({trial, trial});
  });
  return ranges;
}

std::unique_ptr<Strategy> strategy_for(const CampaignResults& results,
                                       const std::vector<TrialFacts>& facts) {
  if (results.strategy == "rules") return rule_strategy(rules_of(results.scenario), results, facts);
  std::vector<std::size_t> order(results.trials.size());
  std::iota(order.begin(), order.end(), 0);
  if (results.strategy == "random")
    Random{derive_seed(results.seed, "random strategy")}.shuffle(order);
  else if (results.strategy != "sequential")
    throw std::invalid_argument{"unknown strategy '" + results.strategy + "'"};
  return ordered_strategy(results.strategy, std::move(order));
}

}  // namespace

Planner planner_for(CampaignResults& results, const Zones& zones) {
  const Scenario& scenario = results.scenario;
  std::vector<TrialFacts> facts = facts_of(results, zones);
  std::unique_ptr<Strategy> strategy = strategy_for(results, facts);
  if (const auto written = written_suite_of(scenario))
    return {results, std::move(strategy), std::move(facts), written->coverage_items().size()};
  return {results, std::move(strategy), std::move(facts),
          GoalSet{zones, criteria_of(scenario)}.goals().size()};
}

Planner::Planner(CampaignResults& results, std::unique_ptr<Strategy> strategy,
                 std::vector<TrialFacts> facts, std::size_t item_count)
    : results_{results},
      strategy_{std::move(strategy)},
      facts_{std::move(facts)},
      item_count_{item_count},
      next_{strategy_->choose()},
      repeats_(results.trials.size()) {}

std::optional<RunKey> Planner::next() const {
  if (!next_) return std::nullopt;
  return RunKey{next_->trial, repeats_[next_->trial]};
}

const Record& Planner::record(Record observed) {
  if (!next_) throw std::logic_error{"a run was recorded that no rule picked"};
  Choice choice = std::move(*next_);
  Record& record = results_.records.emplace_back(advance(choice, std::move(observed), ++logged_));
  record.history = history_path(record.number);
  IndexSet& related = related_by_rule_[choice.rule];
  record.related_changes = changes_between(related, choice.others);
  related = std::move(choice.others);
  next_ = strategy_->choose();
  return record;
}

std::vector<RunKey> Planner::forecast(std::size_t most) {
  most = std::min(most, results_.budget - logged_);
  std::vector<RunKey> keys;
  std::vector<Record> imagined;
  for (std::optional<Choice> choice = next_; choice && keys.size() < most;
       choice = strategy_->choose()) {
    keys.push_back({choice->trial, repeats_[choice->trial]});
    imagined.push_back(advance(*choice, likely_observation(choice->trial), logged_ + keys.size()));
  }
  for (const Record& record : imagined) retreat(record);
  strategy_->rewind(logged_);
  return keys;
}

Record Planner::advance(const Choice& choice, Record observed, std::size_t number) {
  const Trial& trial = results_.trials[choice.trial];
  Record record = std::move(observed);
  record.number = number;
  record.trial = choice.trial;
  record.name = trial.name;
  record.rule = choice.rule;
  record.seed = trial_seed(results_.seed, trial, repeats_[choice.trial]++);
  // What a written test case covers is known only from its run.
  if (ran_to_its_end(record) && !trial.test.path.steps.empty())
    record.covered = facts_[choice.trial].items;
  for (const CoverageItem& item : record.covered) ++times_covered_[item];
  record.percent = item_count_ == 0 ? 0
                                    : 100.0 * static_cast<double>(times_covered_.size()) /
                                          static_cast<double>(item_count_);
  novelty_.admit(record);
  strategy_->learn(choice, record);
  return record;
}

void Planner::retreat(const Record& record) {
  --repeats_[record.trial];
  novelty_.forget(record);
  for (const CoverageItem& item : record.covered)
    if (--times_covered_[item] == 0) times_covered_.erase(item);
}

Record Planner::likely_observation(std::size_t trial) const {
  Record record;
  record.judgement.verdict = Verdict::pass;
  if (!results_.records.empty()) record.judgement = results_.records.back().judgement;
  record.path = step_names(results_.scenario.process, results_.trials[trial].test.path.steps);
  record.execution = facts_[trial].length;
  return record;
}

}  // namespace notspot
