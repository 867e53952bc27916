// Local search on the order of the stops, as for an asymmetric travelling salesman.
#pragma once

#include "generator/exact/legs.h"

namespace notspot::generator {

// The cheapest order found from `tour` on, stop 0 first. Ends early at `lower_bound`.
Stops improve_tour(const Legs& legs, Stops tour, Cost lower_bound, Seed seed, Budget& budget);

}  // namespace notspot::generator
