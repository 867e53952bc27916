// The prime paths of Ammann and Offutt. A path is simple when no step comes twice, except that the
// last may be the first. It is prime when it is part of no longer simple path.
#pragma once

#include <vector>

#include "model/state_space.h"

namespace notspot::generator {

// Those of the graph as it is written that some walk in `space` follows step for step. Ascending.
// Throws InputError past the limits on their number and on the search.
std::vector<std::vector<StepId>> feasible_prime_paths(const StateSpace& space);

}  // namespace notspot::generator
