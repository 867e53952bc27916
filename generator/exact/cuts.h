// Finds where a fractional flow fails to join the groups.
#pragma once

#include "generator/exact/core.h"

namespace notspot::generator {

// The arcs out of a set of nodes that holds some groups whole and none of the rest, or the arcs
// into it. A set without the depot may also hold all nodes of a choice. Every suite takes at least
// one of them.
using Cut = std::vector<ArcId>;

// Cuts on which `flow` sums to less than one. For a flow of whole numbers there is one unless it
// joins all groups and meets all choices.
std::vector<Cut> violated_cuts(const Core& core, const std::vector<double>& flow, Budget& budget);

}  // namespace notspot::generator
