// Minimum-cost flow, by LEMON's network simplex.
#pragma once

#include <limits>
#include <vector>

#include "generator/graph.h"

namespace notspot::generator {

using Amount = std::int64_t;
using Flow = std::vector<Amount>;  // By arc.

struct FlowArc {
  Node from = 0;
  Node to = 0;
  Cost cost = 0;
  Amount least = 0;
  Amount most = std::numeric_limits<Amount>::max();
};

struct CheapestFlow {
  Flow flow;
  // The cost, plus the potential of `from`, less that of `to`: what one more unit would cost.
  std::vector<Cost> reduced_costs;
  std::size_t work = 0;
};

// `supply` is how much more leaves each node than arrives. Some such flow must exist.
CheapestFlow cheapest_flow(const std::vector<FlowArc>& arcs, const std::vector<Amount>& supply);

std::vector<FlowArc> flow_arcs(const Graph& graph);

}  // namespace notspot::generator
