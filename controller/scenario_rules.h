// The rules that plan a scenario's campaign.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "controller/rules/rule.h"
#include "model/scenario.h"

namespace notspot {

struct PlanningRule {
  std::string name;
  Rule select;
  std::optional<std::size_t> max_uses;
};

// The scenario's own rules, or else the defaults. Throws InputError, pointing into the scenario.
std::vector<PlanningRule> rules_of(const Scenario& scenario);

}  // namespace notspot
