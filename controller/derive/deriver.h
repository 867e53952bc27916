// Makes a trial that has not run yet from the one that a rule has picked.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/formats/tree.h"
#include "controller/derive/experience.h"
#include "controller/derive/promise.h"
#include "controller/derive/recipe.h"
#include "controller/rules/index_set.h"
#include "controller/scenario_rules.h"
#include "controller/trial_facts.h"

namespace notspot {

// What it gives depends on the records so far and on the lot, and on nothing else.
class Deriver {
 public:
  struct Offspring {
    std::size_t trial = 0;  // The position that it has, or will have, among the trials.
    std::shared_ptr<const DerivedTrial> made;  // Unless the scenario lists it already.
  };

  // `results` must outlive this, and has only listed trials so far. Throws InputError.
  Deriver(const std::vector<PlanningRule>& rules, const CampaignResults& results);

  // Whether some value is looked up below this child of a record's root.
  bool looks_at(std::string_view label) const;

  // Takes out the trials of which the rule is known to make nothing new.
  void drop_barren(std::size_t rule, IndexSet& trials) const;
  // Nothing where the rule can make nothing new of that trial.
  std::optional<Offspring> derive(std::size_t position, std::size_t parent, Seed lot);

  void learn(const Record& record, const Tree& tree);
  void rewind(std::size_t records);

 private:
  struct DerivingRule {
    DeriveSpec spec;
    std::vector<Recipe> recipes;   // For each scenario.
    bool follows_the_log = false;  // Any later run may give it something to make of a trial.
    std::set<std::size_t> barren;  // The trials of which it can make nothing until they run again.
  };
  // A trial joined or left a rule's barren ones, when there were so many records.
  struct BarrenChange {
    std::size_t records = 0;
    std::size_t rule = 0;
    std::size_t trial = 0;
  };
  // The values that an offer has for one key and one trial.
  using Values = std::pair<std::string_view, std::vector<Variation>>;

  std::optional<Offspring> simplify(const Trial& parent);
  std::optional<Offspring> combine(const DerivingRule& rule, const Trial& parent, Seed lot);
  Values values_for(const OfferedValues& key, const Trial& parent);
  const ModelledTimes& times_of(const Trial& trial);
  std::optional<Variation> fitted(const Trial& parent, Variation variation);
  std::optional<Offspring> offspring(const Trial& parent, const Variation& variation);

  const CampaignResults& results_;
  std::vector<Zones> zones_;
  std::map<std::size_t, DerivingRule> rules_;
  std::map<std::string, std::size_t> listed_;
  Experience experience_;
  std::set<TreePath> paths_;
  std::vector<std::map<TreePath, std::vector<std::string>>> found_;  // In each record.
  std::vector<BarrenChange> changes_;
  std::map<std::string, ModelledTimes> times_;  // By test case.
  std::set<std::string> refused_;               // Trials that cannot be scheduled.
};

}  // namespace notspot
