// The plan of a campaign: what has been picked, what is next, and what is likely to follow.
// It runs nothing and writes nothing.
#pragma once

#include <compare>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "controller/novelty.h"
#include "controller/strategy.h"
#include "controller/trial_facts.h"

namespace notspot {

// Fixes the seed, and so the result, whenever the run takes place.
struct RunKey {
  // A listed trial's position. A derived one has none until it has run: see Planner::trial.
  std::size_t trial = 0;
  std::size_t repeat = 0;  // How often the trial has run before.
  // NOLINTNEXTLINE(modernize-use-nullptr): clang-tidy 14 takes the implied `!= 0` for a pointer.
  auto operator<=>(const RunKey&) const = default;
};

class Planner {
 public:
  // Adds its records to `results`, which has none yet. `item_count` is what 100% coverage takes.
  Planner(CampaignResults& results, std::unique_ptr<Strategy> strategy,
          std::vector<TrialFacts> facts, std::size_t item_count);

  // The strategy's pick, whatever the budget.
  std::optional<RunKey> next() const { return next_key_; }
  // Of any key that `next` or `forecast` gave.
  const Trial& trial(const RunKey& key) const;

  // How many runs there were, even if the results no longer hold them all.
  std::size_t logged() const { return logged_; }
  bool stopped() { return strategy_->stopped(); }
  std::vector<Reason> explain() { return strategy_->explain(); }
  const std::vector<TrialFacts>& facts() const { return facts_; }

  // Completes what a worker observed of the next run, and adds it to the results.
  const Record& record(Record observed);

  // Up to `most` picks within the budget, from the next on, should runs end as the latest did.
  std::vector<RunKey> forecast(std::size_t most);

 private:
  struct Goals;

  std::vector<CoverageItem> items_covered_by(const Record& record);
  void choose_next();
  RunKey key_of(const Choice& choice);
  Record advance(const Choice& choice, Record observed, std::size_t number);
  void retreat(const Record& record);
  Record likely_observation(const Choice& choice) const;

  CampaignResults& results_;
  std::unique_ptr<Strategy> strategy_;
  std::vector<TrialFacts> facts_;
  std::size_t item_count_;
  std::size_t logged_ = 0;
  std::optional<Choice> next_;
  std::optional<RunKey> next_key_;
  std::vector<std::size_t> repeats_;
  std::size_t listed_ = results_.trials.size();
  // Every derived trial that was ever foreseen, since its run may be kept until its turn comes.
  std::deque<Trial> foreseen_;
  std::map<std::string, std::size_t> foreseen_by_name_;
  std::map<CoverageItem, std::size_t> times_covered_;
  std::map<std::string, IndexSet> related_by_rule_;  // As of each rule's latest record.
  Novelty novelty_;
  std::map<std::size_t, std::shared_ptr<const Goals>>
      goals_;  // By scenario, where they are needed.
};

// For the strategy that `results` names. Throws InputError for a bad rule, or a trial that cannot
// be scheduled.
Planner planner_for(CampaignResults& results, const Zones& zones);

}  // namespace notspot
