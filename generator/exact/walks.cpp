#include "generator/exact/walks.h"

#include <algorithm>
#include <limits>

namespace notspot::generator {

// Hierholzer's method: walk until stuck, and splice in a further loop wherever arcs are left.
Walk closed_walk(const Network& network, Flow uses) {
  const Graph& graph = network.graph();
  std::vector<std::size_t> next_arc(graph.node_count());
  Walk open;
  Walk walk;
  for (Node node = Network::depot;;) {
    const std::span<const ArcId> arcs = graph.arcs_from(node);
    std::size_t& next = next_arc[node];
    while (next < arcs.size() && uses[arcs[next]] == 0) ++next;
    if (next < arcs.size()) {
      --uses[arcs[next]];
      open.push_back(arcs[next]);
      node = graph.arc(open.back()).to;
    } else if (open.empty()) {
      std::reverse(walk.begin(), walk.end());
      return walk;
    } else {
      walk.push_back(open.back());
      open.pop_back();
      node = graph.arc(walk.back()).from;
    }
  }
}

std::vector<Walk> routes_of(const Walk& walk) {
  std::vector<Walk> routes;
  for (auto first = walk.begin(); first != walk.end();) {
    const auto last = std::find(first + 1, walk.end(), Network::first_arc);
    routes.emplace_back(first, last);
    first = last;
  }
  return routes;
}

std::vector<Walk> split_to_fit(const Network& network, const Walk& walk, std::size_t max_length) {
  const Graph& graph = network.graph();
  struct Served {
    Walk::const_iterator at;
    Cost cost_before;  // Of the walk up to the arc.
    std::size_t length_before;
  };
  std::vector<Served> served;
  std::vector<bool> waiting = network.required_flags();
  Served here{walk.begin(), 0, 0};
  for (; here.at != walk.end(); ++here.at) {
    if (waiting[*here.at]) served.push_back(here);
    waiting[*here.at] = false;
    here.cost_before += graph.arc(*here.at).cost;
    here.length_before += graph.arc(*here.at).length;
  }

  // For the first n required arcs: the least cost, and where the last route then begins.
  std::vector<Cost> least(served.size() + 1, std::numeric_limits<Cost>::max());
  std::vector<std::size_t> begins(served.size() + 1);
  least[0] = 0;
  for (std::size_t i = 0; i < served.size(); ++i) {
    const Node head = graph.arc(*served[i].at).from;
    for (std::size_t j = i; j < served.size(); ++j) {
      const Arc& last = graph.arc(*served[j].at);
      const std::size_t length = network.from_depot().length(head) + served[j].length_before -
                                 served[i].length_before + last.length;
      if (length > max_length) break;
      const Cost cost = least[i] + network.from_depot().cost(head) + served[j].cost_before -
                        served[i].cost_before + last.cost + network.to_depot().cost(last.to);
      if (length + network.to_depot().length(last.to) > max_length || cost >= least[j + 1])
        continue;
      least[j + 1] = cost;
      begins[j + 1] = i;
    }
  }

  std::vector<Walk> routes;
  for (std::size_t n = served.size(); n > 0; n = begins[n]) {
    Walk stretch;
    network.from_depot().append_way(graph.arc(*served[begins[n]].at).from, stretch);
    stretch.insert(stretch.end(), served[begins[n]].at, served[n - 1].at + 1);
    network.to_depot().append_way(graph.arc(stretch.back()).to, stretch);
    for (Walk& route : routes_of(stretch)) routes.push_back(std::move(route));
  }
  return routes;
}

}  // namespace notspot::generator
