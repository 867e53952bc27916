// Says in words what a rule makes of the trees that its engine has now.
#pragma once

#include <string>
#include <vector>

#include "controller/rules/engine.h"

namespace notspot {

struct Narrowing {
  std::string condition;
  std::size_t left = 0;
  IndexSet dropped;  // The trials that met all conditions before this one, and not this.
};

// For each of the conditions joined by `and`, until no trial is left.
std::vector<Narrowing> narrowings_of(RuleEngine& engine, std::size_t position, const Rule& rule);

// How each of the conditions joined by `and` narrows the trials: "$unrun leaves 4, then
// tc/crossing[2] leaves 0". `position` is the rule's in the engine.
std::string explain_eligible(RuleEngine& engine, std::size_t position, const Rule& rule);

// How one of them is chosen: "cheapest leaves 2, then the first is taken".
std::string explain_pick(RuleEngine& engine, std::size_t position, const Rule& rule);
std::string explain_pick(RuleEngine& engine, std::size_t position, const Rule& rule,
                         const IndexSet& eligible);

}  // namespace notspot
