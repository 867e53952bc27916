// The cheapest suite and a check of any suite, straight from the definitions: neither shares code
// with the generator.
#pragma once

#include <optional>
#include <string>

#include "generator/generate.h"

namespace notspot::testing {

// Searches every state of a growing suite, so it is for a dozen goals at most. Follows the
// scenario's criterion, cost and limit; goals that cannot fit are left out.
struct Cheapest {
  std::int64_t cost = 0;
  std::size_t goals_met = 0;
};
Cheapest cheapest_suite(const Scenario& scenario, const Zones& zones);

// The first thing that makes a test case invalid, or "".
std::string fault_in(const Scenario& scenario, const Zones& zones, const Suite& suite);

// Up to eight steps, with parallel transitions, self-loops, and starts and ends anywhere.
Scenario random_scenario(Random& random);

// A grid of mostly two-way streets with `spots` limited steps: a travelling salesman's problem.
Scenario street_grid(std::size_t width, std::size_t spots, Random& random);

}  // namespace notspot::testing
