// Turns the cheapest balanced flow, which may fall into pieces, into a suite.
#pragma once

#include "generator/exact/core.h"

namespace notspot::generator {

struct Connected {
  Flow flow;
  Cost first_cost = 0;  // Before any piece was joined: with no `least`, a lower bound.
};

// A balanced flow that joins all groups and meets all choices. It starts from the cheapest one with
// `least` on each arc, if that is given, and forces the cheapest ways between its pieces until one
// is left.
Connected connect_groups(const Core& core, Budget& budget, const Flow& least = {});

}  // namespace notspot::generator
