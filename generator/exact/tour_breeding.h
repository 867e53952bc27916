// A genetic search on the order of the stops, by edge assembly crossover (Nagata and Kobayashi).
#pragma once

#include "generator/exact/legs.h"

namespace notspot::generator {

// The cheapest order that descends from `tours`, stop 0 first. Ends early at `lower_bound`, and
// once the tours have stopped improving.
Stops breed_tours(const Legs& legs, const std::vector<Stops>& nearest,
                  const std::vector<Stops>& tours, Cost lower_bound, Random& random,
                  Budget& budget);

}  // namespace notspot::generator
