#include "controller/strategy.h"

#include <fmt/core.h>

#include "controller/rules/engine.h"
#include "controller/rules/explain.h"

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
  RuleStrategy(const std::vector<PlanningRule>& rules, const CampaignResults& results,
               const std::vector<TrialFacts>& facts)
      : rules_{rules},
        results_{results},
        engine_{selections_of(rules)},
        wanted_{[this](std::string_view label) { return engine_.looks_at(label); }},
        uses_(rules.size()) {
    const TrialTrees trees{results.scenario};
    for (std::size_t trial = 0; trial < results.trials.size(); ++trial)
      engine_.add_trial(trees.of(results.trials[trial], facts[trial], wanted_));
  }

  std::optional<Choice> choose() override { return stopping_rule() ? std::nullopt : pick(); }

  bool stopped() override { return stopping_rule() && pick(); }

  void learn(const Choice& choice, const Record& record) override {
    // Written out for every record, these would make a campaign quadratic.
    std::vector<std::string> related;
    if (engine_.looks_at("relatedtestcases"))
      choice.others.for_each(
          [&](std::size_t trial) { related.push_back(results_.trials[trial].name); });
    engine_.add_record(record_tree(record, results_.scenario.expect, related, wanted_));
    ++uses_[choice.rule_position];
    rule_of_record_.push_back(choice.rule_position);
  }

  void rewind(std::size_t records) override {
    engine_.keep_records(records);
    for (; rule_of_record_.size() > records; rule_of_record_.pop_back())
      --uses_[rule_of_record_.back()];
  }

  std::vector<Reason> explain() override {
    if (const auto stop = stopping_rule()) {
      const Rule& rule = rules_[*stop].select;
      return {{rules_[*stop].name, fmt::format("stops the campaign, since '{}' holds",
                                               rule.written(rule.terms[rule.whole].span))}};
    }
    const std::optional<Choice> choice = pick();
    std::vector<Reason> reasons;
    for (std::size_t i = 0; i < (choice ? choice->rule_position + 1 : rules_.size()); ++i)
      if (!rules_[i].stops) reasons.push_back({rules_[i].name, explain_rule(i)});
    return reasons;
  }

 private:
  std::optional<std::size_t> stopping_rule() {
    for (std::size_t rule = 0; rule < rules_.size(); ++rule)
      if (rules_[rule].stops && engine_.eligible(rule).first()) return rule;
    return std::nullopt;
  }

  std::optional<Choice> pick() {
    const Seed lot = derive_seed(results_.seed, "pick", rule_of_record_.size());
    for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
      if (rules_[rule].stops || uses_[rule] == rules_[rule].max_uses) continue;
      IndexSet eligible = engine_.eligible(rule);
      const std::optional<std::size_t> trial = engine_.pick(rule, eligible, lot);
      if (!trial) continue;
      eligible.set(*trial, false);
      return Choice{*trial, rules_[rule].name, std::move(eligible), rule};
    }
    return std::nullopt;
  }

  std::string explain_rule(std::size_t position) {
    if (uses_[position] == rules_[position].max_uses)
      return "has retired, after " + counted(uses_[position], "use");
    const Rule& rule = rules_[position].select;
    const std::string narrowing = explain_eligible(engine_, position, rule);
    if (!engine_.eligible(position).first()) return "has no trial: " + narrowing;
    const std::string choosing = explain_pick(engine_, position, rule);
    return "picks: " + narrowing + (choosing.empty() ? "" : "; " + choosing);
  }

  std::vector<PlanningRule> rules_;
  const CampaignResults& results_;
  RuleEngine engine_;
  WantedLabels wanted_;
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

  std::vector<Reason> explain() override {
    if (next_ == order_.size()) return {{name_, "has run each trial once"}};
    return {
        {name_, fmt::format("picks trial {} of the {} in its order", next_ + 1, order_.size())}};
  }

 private:
  std::string name_;
  std::vector<std::size_t> order_;
  IndexSet waiting_;
  std::size_t next_ = 0;
};

}  // namespace

std::unique_ptr<Strategy> rule_strategy(const std::vector<PlanningRule>& rules,
                                        const CampaignResults& results,
                                        const std::vector<TrialFacts>& facts) {
  return std::make_unique<RuleStrategy>(rules, results, facts);
}

std::unique_ptr<Strategy> ordered_strategy(std::string name, std::vector<std::size_t> order) {
  return std::make_unique<OrderedStrategy>(std::move(name), std::move(order));
}

}  // namespace notspot
