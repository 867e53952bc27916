// The rules that plan a scenario's campaign.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "controller/rules/lint.h"
#include "controller/rules/rule.h"
#include "model/scenario.h"

namespace notspot {

struct PlanningRule {
  std::string name;
  Rule select;
  std::optional<std::size_t> max_uses;
  bool stops = false;    // It picks nothing, and ends the campaign once a trial satisfies it.
  bool shipped = false;  // It comes from one of our packs.
};

// The scenario's own rules with its packs spelt out, or else the pack `default`. Throws InputError,
// pointing into the scenario or the pack.
std::vector<PlanningRule> rules_of(const Scenario& scenario);

// Those that the scenario itself defines.
SubRules sub_rules_of(const Scenario& scenario);

std::vector<Diagnostic> lint_rules(const std::vector<PlanningRule>& rules, const Shape& trees);

}  // namespace notspot
