#include "controller/strategy.h"

#include "controller/rules/engine.h"
#include "controller/trees.h"

namespace notspot {
namespace {

std::vector<Rule> selections_of(const std::vector<PlanningRule>& rules) {
  std::vector<Rule> selections;
  selections.reserve(rules.size());
  for (const PlanningRule& rule : rules) selections.push_back(rule.select);
  return selections;
}

class RuleStrategy final : public Strategy {
 public:
  RuleStrategy(const std::vector<PlanningRule>& rules, const std::vector<Trial>& trials,
               const std::function<Tree(std::size_t)>& tree_of)
      : rules_{rules}, trials_{trials}, engine_{selections_of(rules)}, uses_(rules.size()) {
    for (std::size_t trial = 0; trial < trials.size(); ++trial) engine_.add_trial(tree_of(trial));
  }

  std::optional<Choice> choose() override {
    for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
      if (uses_[rule] == rules_[rule].max_uses) continue;
      IndexSet eligible = engine_.eligible(rule);
      const std::optional<std::size_t> trial = eligible.first();
      if (!trial) continue;
      eligible.set(*trial, false);
      return Choice{*trial, rules_[rule].name, std::move(eligible), rule};
    }
    return std::nullopt;
  }

  void learn(const Choice& choice, const Record& record) override {
    // Written out for every record, these would make a campaign quadratic.
    std::vector<std::string> related;
    if (engine_.looks_at("relatedtestcases"))
      choice.others.for_each([&](std::size_t trial) { related.push_back(trials_[trial].name); });
    engine_.add_record(record_tree(record, related));
    ++uses_[choice.rule_position];
    rule_of_record_.push_back(choice.rule_position);
  }

  void rewind(std::size_t records) override {
    engine_.keep_records(records);
    for (; rule_of_record_.size() > records; rule_of_record_.pop_back())
      --uses_[rule_of_record_.back()];
  }

 private:
  std::vector<PlanningRule> rules_;
  const std::vector<Trial>& trials_;
  RuleEngine engine_;
  std::vector<std::size_t> uses_;
  std::vector<std::size_t> rule_of_record_;
};

class OrderedStrategy final : public Strategy {
 public:
  OrderedStrategy(std::string name, std::vector<std::size_t> order)
      : name_{std::move(name)}, order_{std::move(order)} {
    waiting_.fill(order_.size(), true);
  }

  std::optional<Choice> choose() override {
    if (next_ == order_.size()) return std::nullopt;
    Choice choice{order_[next_], name_, waiting_};
    choice.others.set(choice.trial, false);
    return choice;
  }

  void learn(const Choice& /*choice*/, const Record& /*record*/) override {
    waiting_.set(order_[next_++], false);
  }

  void rewind(std::size_t records) override {
    while (next_ > records) waiting_.set(order_[--next_], true);
  }

 private:
  std::string name_;
  std::vector<std::size_t> order_;
  IndexSet waiting_;
  std::size_t next_ = 0;
};

}  // namespace

std::unique_ptr<Strategy> rule_strategy(const std::vector<PlanningRule>& rules,
                                        const std::vector<Trial>& trials,
                                        const std::function<Tree(std::size_t)>& tree_of) {
  return std::make_unique<RuleStrategy>(rules, trials, tree_of);
}

std::unique_ptr<Strategy> ordered_strategy(std::string name, std::vector<std::size_t> order) {
  return std::make_unique<OrderedStrategy>(std::move(name), std::move(order));
}

}  // namespace notspot
