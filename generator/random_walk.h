// The baseline that aims at nothing.
#pragma once

#include <vector>

#include "base/random.h"
#include "model/zones.h"

namespace notspot::generator {

// The fewest steps of a test case, or 0 where there is none.
std::size_t shortest_test_length(const StateSpace& space);

// Test cases of at most `budget` steps in all. At each step, every way on from which an end is
// still within the limits is equally likely, and at an end so is stopping.
std::vector<Path> random_walks(const StateSpace& space, std::size_t budget, std::size_t max_length,
                               Seed seed);

}  // namespace notspot::generator
