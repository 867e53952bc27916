#include "generator/flow.h"

#include <lemon/network_simplex.h>
#include <lemon/static_graph.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <stdexcept>

#include "base/lists.h"

namespace notspot::generator {
namespace {

using Digraph = lemon::StaticDigraph;

// LEMON's own maps use std::allocator::construct, which C++20 has dropped; it reads and writes
// anything with an operator[].
struct MapOf {
  std::function<std::int64_t(std::size_t)> read;
  std::int64_t operator[](const auto& item) const { return read(Digraph::id(item)); }
};

}  // namespace

CheapestFlow cheapest_flow(const std::vector<FlowArc>& arcs, const std::vector<Amount>& supply) {
  CheapestFlow result{Flow(arcs.size()), std::vector<Cost>(arcs.size())};
  if (arcs.empty()) return result;

  // A static graph takes its arcs in the order of their sources.
  std::vector<ArcId> order(arcs.size());
  std::iota(order.begin(), order.end(), ArcId{0});
  std::ranges::stable_sort(order, {}, [&](ArcId id) { return arcs[id].from; });
  std::vector<std::pair<int, int>> ends;
  ends.reserve(arcs.size());
  for (const ArcId id : order) ends.emplace_back(arcs[id].from, arcs[id].to);
  Digraph graph;
  graph.build(static_cast<int>(supply.size()), ends.begin(), ends.end());

  lemon::NetworkSimplex<Digraph, Amount, Cost> simplex{graph};
  simplex.costMap(MapOf{[&](ArcId i) { return arcs[order[i]].cost; }})
      .lowerMap(MapOf{[&](ArcId i) { return arcs[order[i]].least; }})
      .upperMap(MapOf{[&](ArcId i) { return arcs[order[i]].most; }})
      .supplyMap(MapOf{[&](Node node) { return supply[node]; }});
  if (simplex.run() != decltype(simplex)::OPTIMAL)
    throw std::logic_error{"the generator's flow problem has no solution"};

  for (std::size_t i = 0; i < order.size(); ++i) {
    const Digraph::Arc arc = Digraph::arc(static_cast<int>(i));
    result.flow[order[i]] = simplex.flow(arc);
    result.reduced_costs[order[i]] = arcs[order[i]].cost + simplex.potential(graph.source(arc)) -
                                     simplex.potential(graph.target(arc));
  }
  const auto pivot_work = static_cast<std::size_t>(std::sqrt(static_cast<double>(arcs.size())));
  result.work = arcs.size() * (100 + 4 * pivot_work);
  return result;
}

std::vector<FlowArc> flow_arcs(const Graph& graph) {
  return mapped(graph.arcs(), [](const Arc& arc) { return FlowArc{arc.from, arc.to, arc.cost}; });
}

}  // namespace notspot::generator
