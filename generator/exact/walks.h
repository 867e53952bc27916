// From a flow to one closed walk, and from that to routes.
#pragma once

#include "generator/flow.h"
#include "generator/network.h"

namespace notspot::generator {

// From the depot, taking each arc as often as `uses` says. They are balanced and of one piece.
Walk closed_walk(const Network& network, Flow uses);

// Cuts the walk wherever it passes the depot.
std::vector<Walk> routes_of(const Walk& walk);

// The cheapest way to cut the walk into routes of at most `max_length` steps. Each keeps a stretch
// of it from one required arc to another, with the cheapest ways from and to the depot.
std::vector<Walk> split_to_fit(const Network& network, const Walk& walk, std::size_t max_length);

}  // namespace notspot::generator
