// The search for a cheap order of the stops, as for an asymmetric travelling salesman.
#pragma once

#include "generator/exact/legs.h"

namespace notspot::generator {

// Breeds `tour` with greedy ones, as many as the budget allows. The result is no dearer than
// `tour`, and has stop 0 first. Ends early at `lower_bound`.
Stops improve_tour(const Legs& legs, Stops tour, Cost lower_bound, Seed seed, Budget& budget);

}  // namespace notspot::generator
