// The shortest routes of limited length for a few stops, by trying every way to share them out.
#pragma once

#include <optional>

#include "generator/exact/legs.h"

namespace notspot::generator {

// Each route lists its stops without stop 0. Every stop must fit on a route of its own, and the
// cheapest legs must be the shortest. Nothing where the stops are too many for the budget.
std::optional<std::vector<Stops>> shortest_split(const Legs& legs, std::size_t max_length,
                                                 Budget& budget);

}  // namespace notspot::generator
