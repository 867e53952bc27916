// Local search where no test case may be over a length, as for vehicles of limited range.
#pragma once

#include "generator/exact/legs.h"

namespace notspot::generator {

// Each route lists its stops without stop 0, and fits; every other stop is on exactly one. Takes
// out stretches that lie near each other and puts their stops back where they cost least. Ends
// early at `lower_bound`.
std::vector<Stops> improve_routes(const Legs& legs, const std::vector<Stops>& routes,
                                  std::size_t max_length, Cost lower_bound, Seed seed,
                                  Budget& budget);

}  // namespace notspot::generator
