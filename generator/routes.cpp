#include "generator/routes.h"

#include <algorithm>
#include <limits>
#include <optional>

namespace notspot::generator {
namespace {

constexpr std::size_t before(std::size_t id) { return 2 * id; }
constexpr std::size_t after(std::size_t id) { return 2 * id + 1; }

Graph two_copies(const Network& network) {
  std::vector<Arc> arcs;
  for (ArcId id = 0; id < network.graph().arcs().size(); ++id) {
    const Arc& arc = network.graph().arc(id);
    Arc early{before(arc.from), network.is_limited(id) ? after(arc.to) : before(arc.to), arc.cost,
              arc.length};
    Arc late{after(arc.from), after(arc.to), arc.cost, arc.length};
    // No way leads through the depot.
    if (early.to == before(Network::depot)) early.to = early.from;
    if (late.from == after(Network::depot)) late.from = late.to;
    arcs.insert(arcs.end(), {early, late});
  }
  return {2 * network.graph().node_count(), std::move(arcs)};
}

Walk in_one_copy(Walk walk) {
  for (ArcId& arc : walk) arc /= 2;
  return walk;
}

}  // namespace

CrossingRoutes::CrossingRoutes(const Network& network)
    : network_{network}, both_{two_copies(network)} {
  from_depot_.search({before(Network::depot)});
  to_depot_.search({after(Network::depot)});
}

ArcId CrossingRoutes::cheaper_copy(ArcId arc) const {
  const auto cost = [&](ArcId copy) {
    const Arc& ends = both_.arc(copy);
    if (!from_depot_.reached(ends.from) || !to_depot_.reached(ends.to))
      return std::numeric_limits<Cost>::max();
    return from_depot_.cost(ends.from) + to_depot_.cost(ends.to);
  };
  return cost(before(arc)) <= cost(after(arc)) ? before(arc) : after(arc);
}

Walk CrossingRoutes::cheapest_through(ArcId arc) const {
  const ArcId copy = cheaper_copy(arc);
  Walk route;
  from_depot_.append_way(both_.arc(copy).from, route);
  route.push_back(copy);
  to_depot_.append_way(both_.arc(copy).to, route);
  return in_one_copy(std::move(route));
}

std::size_t CrossingRoutes::length_through(ArcId arc) const {
  const Arc& copy = both_.arc(cheaper_copy(arc));
  return from_depot_.length(copy.from) + copy.length + to_depot_.length(copy.to);
}

Walk CrossingRoutes::with_detour(const Walk& route, const std::vector<bool>& kept) {
  const Graph& graph = network_.graph();
  Walk best;
  for (auto first = route.begin(); first != route.end();) {
    const auto last = std::find_if(first, route.end(), [&](ArcId arc) { return kept[arc]; });
    const Node target = after(last == route.end() ? Network::depot : graph.arc(*last).from);
    detours_.search({before(graph.arc(*first).from)}, [&](Node node) {
      return node == target ? ShortestPaths::Next::stop : ShortestPaths::Next::expand;
    });
    if (detours_.reached(target)) {
      Walk detour;
      detours_.append_way(target, detour);
      Walk changed{route.begin(), first};
      for (const ArcId arc : in_one_copy(detour)) changed.push_back(arc);
      changed.insert(changed.end(), last, route.end());
      if (best.empty() || graph.cost_of(changed) < graph.cost_of(best)) best = std::move(changed);
    }
    first = last == route.end() ? last : last + 1;
  }
  return best;
}

std::vector<Path> test_paths(const Task& task, const Network& network, std::vector<Walk> routes) {
  const auto crosses = [&](const Walk& route) {
    return std::ranges::any_of(route, [&](ArcId arc) { return network.is_limited(arc); });
  };
  std::stable_partition(routes.begin(), routes.end(), crosses);

  std::vector<Path> paths;
  std::vector<bool> waiting = network.required_flags();
  std::optional<CrossingRoutes> detours;
  for (Walk& each : routes) {
    Walk route = std::move(each);
    if (std::none_of(route.begin(), route.end(), [&](ArcId arc) { return waiting[arc]; })) continue;
    if (!crosses(route)) {
      if (!detours) detours.emplace(network);
      route = detours->with_detour(route, waiting);
    }
    if (route.empty() || network.graph().length_of(route) > task.max_length) continue;
    for (const ArcId arc : route) waiting[arc] = false;
    paths.push_back(network.path_of(route));
  }
  return paths;
}

}  // namespace notspot::generator
