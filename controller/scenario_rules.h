// The rules that plan a scenario's campaign.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "controller/rules/lint.h"
#include "controller/rules/rule.h"
#include "model/scenario.h"
#include "results/record.h"

namespace notspot {

struct PlanningRule {
  std::string name;
  Rule select;
  std::optional<std::size_t> max_uses;
  bool stops = false;    // It picks nothing, and ends the campaign once a trial satisfies it.
  bool shipped = false;  // It comes from one of our packs.
  std::optional<DeriveSpec> derive;
};

// The scenario's own rules with its packs spelt out, or else the pack `default`. Throws InputError,
// pointing into the scenario or the pack.
std::vector<PlanningRule> rules_of(const Scenario& scenario);
// Those of its first scenario, with the pack `default` as it was when the campaign began.
std::vector<PlanningRule> rules_of(const CampaignResults& results);

bool any_derives(const std::vector<PlanningRule>& rules);

// Those that the scenario itself defines.
SubRules sub_rules_of(const Scenario& scenario);

std::vector<Diagnostic> lint_rules(const std::vector<PlanningRule>& rules, const Shape& trees);

}  // namespace notspot
