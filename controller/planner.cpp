#include "controller/planner.h"

#include <numeric>

#include "generator/goals_reached.h"
#include "model/variation_text.h"
#include "model/written_suite.h"
#include "results/folder_layout.h"
#include "results/parts.h"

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
  if (results.strategy == "rules") return rule_strategy(rules_of(results), results, facts);
  std::vector<std::size_t> order(results.trials.size());
  std::iota(order.begin(), order.end(), 0);
  if (results.strategy == "random")
    Random{derive_seed(results.seed, "random strategy")}.shuffle(order);
  else if (results.strategy != "sequential")
    throw std::invalid_argument{"unknown strategy '" + results.strategy + "'"};
  return ordered_strategy(results.strategy, std::move(order));
}

std::size_t count_items(const Scenario& scenario, const Zones& zones) {
  return GoalSet{zones, criteria_of(scenario)}.goals().size();
}

}  // namespace

Planner planner_for(CampaignResults& results, const Zones& zones) {
  const Scenario& scenario = results.scenario;
  std::vector<TrialFacts> facts = facts_of(results, zones);
  std::unique_ptr<Strategy> strategy = strategy_for(results, facts);
  if (const auto written = written_suite_of(scenario))
    return {results, std::move(strategy), std::move(facts), written->coverage_items().size()};
  std::size_t items = count_items(scenario, zones);
  for (const Scenario& other : results.further)
    items += count_items(other, find_zones(other.process, other.threshold));
  return {results, std::move(strategy), std::move(facts), items};
}

Planner::Planner(CampaignResults& results, std::unique_ptr<Strategy> strategy,
                 std::vector<TrialFacts> facts, std::size_t item_count)
    : results_{results},
      strategy_{std::move(strategy)},
      facts_{std::move(facts)},
      item_count_{item_count},
      repeats_(results.trials.size()) {
  choose_next();
}

const Trial& Planner::trial(const RunKey& key) const {
  return key.trial < listed_ ? results_.trials[key.trial] : foreseen_[key.trial - listed_];
}

void Planner::choose_next() {
  next_ = strategy_->choose();
  next_key_ = next_ ? std::optional{key_of(*next_)} : std::nullopt;
}

RunKey Planner::key_of(const Choice& choice) {
  const std::size_t repeat = choice.derived ? 0 : repeats_[choice.trial];
  if (choice.trial < listed_) return {choice.trial, repeat};
  const Trial& trial = choice.derived ? choice.derived->trial : results_.trials[choice.trial];
  const auto [entry, is_new] = foreseen_by_name_.try_emplace(trial.name, foreseen_.size());
  if (is_new) foreseen_.push_back(trial);
  return {listed_ + entry->second, repeat};
}

const Record& Planner::record(Record observed) {
  if (!next_) throw std::logic_error{"a run was recorded that no rule picked"};
  Choice choice = std::move(*next_);
  Record& record = results_.records.emplace_back(advance(choice, std::move(observed), ++logged_));
  record.history = history_path(record.number);
  IndexSet& related = related_by_rule_[choice.rule];
  record.related_changes = changes_between(related, choice.others);
  related = std::move(choice.others);
  choose_next();
  return record;
}

std::vector<RunKey> Planner::forecast(std::size_t most) {
  most = std::min(most, results_.budget - logged_);
  const std::size_t trials = results_.trials.size();
  std::vector<RunKey> keys;
  std::vector<Record> imagined;
  for (std::optional<Choice> choice = next_; choice && keys.size() < most;
       choice = strategy_->choose()) {
    keys.push_back(key_of(*choice));
    imagined.push_back(advance(*choice, likely_observation(*choice), logged_ + keys.size()));
  }
  for (const Record& record : imagined) retreat(record);
  strategy_->rewind(logged_);
  results_.trials.resize(trials);
  facts_.resize(trials);
  repeats_.resize(trials);
  return keys;
}

struct Planner::Goals {
  explicit Goals(const Scenario& scenario)
      : zones{find_zones(scenario.process, scenario.threshold)},
        set{zones, criteria_of(scenario)} {}

  Zones zones;
  GoalSet set;
};

std::vector<CoverageItem> Planner::items_covered_by(const Record& record) {
  const Trial& trial = results_.trials[record.trial];
  const Scenario& scenario = scenario_of(results_, trial);
  // The campaigns of the first release counted every crossing, and are retraced as they were
  // picked.
  if (!may_cross_online(scenario) || results_.default_rules == DefaultRules::cover_first)
    return facts_[record.trial].items;
  std::shared_ptr<const Goals>& goals = goals_[trial.scenario];
  if (!goals) goals = std::make_shared<Goals>(scenario);
  std::vector<CoverageItem> items;
  for (const Goal& goal : goals_reached(scenario, goals->zones, goals->set, trial.test.path,
                                        {record.path, record.link_devices})) {
    const CoverageItem item = goals->set.describe(scenario.process, goal);
    items.push_back(results_.further.empty() ? item : name_in_campaign(scenario, item));
  }
  return items;
}

Record Planner::advance(const Choice& choice, Record observed, std::size_t number) {
  Record record = std::move(observed);
  record.derivation.reset();
  if (const auto& made = choice.derived) {
    results_.trials.push_back(made->trial);
    facts_.push_back(made->facts);
    repeats_.push_back(0);
    record.derivation = {made->trial.parent, variation_yaml(made->trial.variation)};
  }
  const Trial& trial = results_.trials[choice.trial];
  record.number = number;
  record.trial = choice.trial;
  record.name = trial.name;
  record.rule = choice.rule;
  record.seed = trial_seed(results_.seed, trial, repeats_[choice.trial]++);
  // What a written test case covers is known only from its run.
  if (ran_to_its_end(record) && !trial.test.path.steps.empty())
    record.covered = items_covered_by(record);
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

Record Planner::likely_observation(const Choice& choice) const {
  const Trial& trial = choice.derived ? choice.derived->trial : results_.trials[choice.trial];
  Record record;
  record.judgement.verdict = Verdict::pass;
  if (!results_.records.empty()) record.judgement = results_.records.back().judgement;
  record.path = step_names(scenario_of(results_, trial).process, trial.test.path.steps);
  record.execution = (choice.derived ? choice.derived->facts : facts_[choice.trial]).length;
  return record;
}

}  // namespace notspot
