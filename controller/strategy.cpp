#include "controller/strategy.h"

#include <fmt/core.h>

#include "base/lists.h"
#include "base/text/text.h"
#include "controller/derive/deriver.h"
#include "controller/rules/engine.h"
#include "controller/rules/explain.h"

namespace notspot {
namespace {

class RuleStrategy final : public Strategy {
 public:
  RuleStrategy(const std::vector<PlanningRule>& rules, const CampaignResults& results,
               const std::vector<TrialFacts>& facts)
      : rules_{rules},
        results_{results},
        engine_{mapped(rules, &PlanningRule::select)},
        wanted_{[this](std::string_view label) {
          return engine_.looks_at(label) || (deriver_ && deriver_->looks_at(label));
        }},
        uses_(rules.size()) {
    if (any_derives(rules)) deriver_.emplace(rules, results);
    for (std::size_t trial = 0; trial < results.trials.size(); ++trial)
      engine_.add_trial(trees_.of(results.trials[trial], facts[trial], wanted_));
  }

  std::optional<Choice> choose() override { return stopping_rule() ? std::nullopt : pick(); }

  bool stopped() override { return stopping_rule() && pick(); }

  void learn(const Choice& choice, const Record& record) override {
    // Written out for every record, these would make a campaign quadratic.
    std::vector<std::string> related;
    if (engine_.looks_at("relatedtestcases"))
      choice.others.for_each(
          [&](std::size_t trial) { related.push_back(results_.trials[trial].name); });
    if (const auto& made = choice.derived)
      engine_.add_derived_trial(trees_.of(made->trial, made->facts, wanted_));
    const Tree tree = trees_.of(record, related, wanted_);
    engine_.add_record(tree);
    if (deriver_) deriver_->learn(record, tree);
    ++uses_[choice.rule_position];
    rule_of_record_.push_back(choice.rule_position);
  }

  void rewind(std::size_t records) override {
    engine_.keep_records(records);
    if (deriver_) deriver_->rewind(records);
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

  struct Picked {
    std::size_t trial = 0;  // What the rule derives from, if it derives.
    Choice choice;
  };

  std::optional<Choice> pick() {
    for (std::size_t rule = 0; rule < rules_.size(); ++rule) {
      if (rules_[rule].stops || uses_[rule] == rules_[rule].max_uses) continue;
      if (std::optional<Picked> picked = pick_by(rule)) return std::move(picked->choice);
    }
    return std::nullopt;
  }

  // A rule that derives passes over the trials of which it can make nothing new.
  std::optional<Picked> pick_by(std::size_t rule) {
    const Seed lot = derive_seed(results_.seed, "pick", rule_of_record_.size());
    IndexSet eligible = engine_.eligible(rule);
    if (rules_[rule].derive) deriver_->drop_barren(rule, eligible);
    while (const std::optional<std::size_t> trial = engine_.pick(rule, eligible, lot)) {
      eligible.set(*trial, false);
      const std::optional<Deriver::Offspring> made =
          rules_[rule].derive ? deriver_->derive(rule, *trial, lot) : Deriver::Offspring{*trial};
      if (made)
        return Picked{*trial,
                      {made->trial, rules_[rule].name, std::move(eligible), rule, made->made}};
    }
    return std::nullopt;
  }

  std::string explain_rule(std::size_t position) {
    if (uses_[position] == rules_[position].max_uses)
      return "has retired, after " + counted(uses_[position], "use");
    const Rule& rule = rules_[position].select;
    const std::string narrowing = explain_eligible(engine_, position, rule);
    if (!engine_.eligible(position).first()) return "has no trial: " + narrowing;
    const std::optional<Picked> picked = pick_by(position);
    if (!picked) return "has no trial: " + narrowing + ", but it can derive nothing new";
    IndexSet among = picked->choice.others;
    among.set(picked->trial, true);
    std::vector<std::string> steps{"picks: " + narrowing};
    if (const std::size_t spent = engine_.eligible(position).count() - among.count(); spent > 0)
      steps.push_back(fmt::format("it can derive nothing new from {} of them", spent));
    if (std::string choosing = explain_pick(engine_, position, rule, among); !choosing.empty())
      steps.push_back(std::move(choosing));
    if (const Choice& choice = picked->choice; rules_[position].derive)
      steps.push_back(fmt::format(
          "from {} it derives {}", results_.trials[picked->trial].name,
          choice.derived ? choice.derived->trial.name : results_.trials[choice.trial].name));
    return joined(steps, "; ");
  }

  std::vector<PlanningRule> rules_;
  const CampaignResults& results_;
  CampaignTrees trees_{results_};
  RuleEngine engine_;
  std::optional<Deriver> deriver_;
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
