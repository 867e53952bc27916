// Decides which trial runs next.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/formats/tree.h"
#include "controller/rules/index_set.h"
#include "controller/scenario_rules.h"
#include "controller/trees.h"
#include "results/record.h"

namespace notspot {

struct Choice {
  std::size_t trial = 0;
  std::string rule;  // The name of the rule or strategy.
  IndexSet others;   // The other trials that were eligible.
  std::size_t rule_position = 0;
  // Where the rule made a trial. The planner adds it to the results, at `trial`, before `learn`.
  std::shared_ptr<const DerivedTrial> derived;
};

// What one rule made of the trials, in words.
struct Reason {
  std::string rule;
  std::string text;
};

// A choice depends on the records so far, and on nothing else.
class Strategy {
 public:
  virtual ~Strategy() = default;

  // Nothing once the campaign is over.
  virtual std::optional<Choice> choose() = 0;
  // Takes the record of what `choose` gave after the records so far.
  virtual void learn(const Choice& choice, const Record& record) = 0;
  // Forgets all but the first `records` records.
  virtual void rewind(std::size_t records) = 0;

  // Whether it has a trial to pick, and is told to stop instead.
  virtual bool stopped() { return false; }
  // Of what `choose` gives now: a reason for each rule up to the one that decides.
  virtual std::vector<Reason> explain() = 0;
};

// `results` must outlive the strategy, which reads its scenario, seed and trials. `facts` has an
// entry for each of those, and is not kept.
std::unique_ptr<Strategy> rule_strategy(const std::vector<PlanningRule>& rules,
                                        const CampaignResults& results,
                                        const std::vector<TrialFacts>& facts);

// Each trial once, in the order given.
std::unique_ptr<Strategy> ordered_strategy(std::string name, std::vector<std::size_t> order);

}  // namespace notspot
