// Decides which trial runs next.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "controller/rules/index_set.h"
#include "controller/rules/tree.h"
#include "controller/scenario_rules.h"
#include "results/record.h"

namespace notspot {

struct Choice {
  std::size_t trial = 0;
  std::string rule;  // The name of the rule or strategy.
  IndexSet others;   // The other trials that were eligible.
  std::size_t rule_position = 0;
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
};

// `trials` must outlive the strategy. `tree_of` takes a position in it, and is not kept.
std::unique_ptr<Strategy> rule_strategy(const std::vector<PlanningRule>& rules,
                                        const std::vector<Trial>& trials,
                                        const std::function<Tree(std::size_t)>& tree_of);

// Each trial once, in the order given.
std::unique_ptr<Strategy> ordered_strategy(std::string name, std::vector<std::size_t> order);

}  // namespace notspot
