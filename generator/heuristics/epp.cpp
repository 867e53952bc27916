// Enforced Prime Paths: the needed limited paths are test requirements. A matching in their prefix
// graph joins them into one super-requirement, which is split into start-to-end paths (Li, Li and
// Offutt, 2012).
//
// A crossing is told from a longer one by the transitions before and after it. So two requirements
// overlap just where one transition leads from the exit of the first to the entry of the second,
// and the matching with the shortest prefixes is the one with most such overlaps.
#include <algorithm>
#include <map>

#include "generator/flow.h"
#include "generator/heuristics/needed_pairs.h"
#include "generator/network.h"

namespace notspot::generator {
namespace {

// For each requirement that was matched: the transition it shares, and the next requirement.
using Successors = std::map<ArcId, std::pair<ArcId, ArcId>>;

// Requirements with the same exit, or the same entry, are alike to the matching: so it is a flow
// from exits to entries.
Successors match_overlaps(const Network& network, Budget& budget) {
  const Graph& graph = network.graph();
  std::map<Node, Walk> ending_at;
  std::map<Node, Walk> beginning_at;
  for (const ArcId arc : network.required()) {
    ending_at[graph.arc(arc).to].push_back(arc);
    beginning_at[graph.arc(arc).from].push_back(arc);
  }
  std::vector<FlowArc> arcs;
  Walk shared;
  for (ArcId id = 0; id < network.first_pair_arc(); ++id) {
    const Arc& arc = graph.arc(id);
    if (arc.length == 0 || !ending_at.contains(arc.from) || !beginning_at.contains(arc.to))
      continue;
    arcs.push_back({arc.from, arc.to, -1});
    shared.push_back(id);
  }
  for (const auto& [node, ending] : ending_at)
    arcs.push_back({Network::depot, node, 0, 0, std::ssize(ending)});
  for (const auto& [node, beginning] : beginning_at)
    arcs.push_back({node, Network::depot, 0, 0, std::ssize(beginning)});
  const CheapestFlow matching = cheapest_flow(arcs, std::vector<Amount>(graph.node_count()));
  budget.spend(matching.work);

  Successors successors;
  for (std::size_t i = 0; i < shared.size(); ++i) {
    Walk& ending = ending_at[arcs[i].from];
    Walk& beginning = beginning_at[arcs[i].to];
    for (Amount n = 0; n < matching.flow[i]; ++n) {
      successors[ending.back()] = {shared[i], beginning.back()};
      ending.pop_back();
      beginning.pop_back();
    }
  }
  return successors;
}

// The super-requirement is the matching's chains, then its cycles. It breaks where two neighbours
// do not overlap, and where a test case would grow too long.
std::vector<Path> split_into_paths(const Network& network, const Successors& successors,
                                   std::size_t max_length, Budget& budget) {
  const Graph& graph = network.graph();
  std::vector<bool> has_predecessor(graph.arcs().size());
  for (const auto& matched : successors) has_predecessor[matched.second.second] = true;
  Walk heads = network.required();
  std::stable_partition(heads.begin(), heads.end(),
                        [&](ArcId arc) { return !has_predecessor[arc]; });
  std::reverse(heads.begin(), heads.end());

  std::vector<Path> paths;
  std::vector<bool> waiting = network.required_flags();
  while (!heads.empty() && !budget.spent()) {
    const ArcId head = heads.back();
    heads.pop_back();
    if (!waiting[head]) continue;
    Walk route;
    network.from_depot().append_way(graph.arc(head).from, route);
    route.push_back(head);
    waiting[head] = false;
    std::size_t length = graph.length_of(route);
    for (auto next = successors.find(head); next != successors.end();
         next = successors.find(route.back())) {
      const auto [shared, requirement] = next->second;
      if (!waiting[requirement]) break;
      length += graph.arc(shared).length + graph.arc(requirement).length;
      if (length + network.to_depot().length(graph.arc(requirement).to) > max_length) {
        heads.push_back(requirement);
        break;
      }
      route.insert(route.end(), {shared, requirement});
      waiting[requirement] = false;
    }
    network.to_depot().append_way(graph.arc(route.back()).to, route);
    budget.spend(100 * route.size());
    paths.push_back(network.path_of(route));
  }
  return paths;
}

// Drops each path whose goals the others meet as well, the shortest first.
void drop_redundant(const Task& task, std::vector<Path>& paths) {
  std::ranges::stable_sort(paths, {}, [](const Path& path) { return path.steps.size(); });
  std::map<Goal, std::size_t> times_met;
  for (const Path& path : paths)
    for (const Goal& goal : goals_met(task, path)) ++times_met[goal];
  for (Path& path : paths) {
    const std::vector<Goal> met = goals_met(task, path);
    if (std::any_of(met.begin(), met.end(), [&](const Goal& goal) {
          return times_met[goal] == 1 && std::ranges::binary_search(task.goals, goal);
        }))
      continue;
    for (const Goal& goal : met) --times_met[goal];
    path = {};
  }
  std::erase(paths, Path{});
}

}  // namespace

Answer enforced_prime_paths(const Task& task, Budget& budget) {
  const Network network{with_needed_pairs(task)};
  std::vector<Path> paths =
      split_into_paths(network, match_overlaps(network, budget), task.max_length, budget);
  drop_redundant(task, paths);
  return {std::move(paths)};
}

}  // namespace notspot::generator
