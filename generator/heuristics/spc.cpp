// Shortest Path Composition: from the start, go to the nearest limited path that is still needed
// and take it, for as long as one is within reach; then go to the nearest end.
#include <algorithm>
#include <optional>

#include "generator/heuristics/needed_pairs.h"
#include "generator/network.h"

namespace notspot::generator {
namespace {

class Composer {
 public:
  Composer(const Task& task, Budget& budget)
      : network_{task},
        max_length_{task.max_length},
        budget_{budget},
        waiting_(graph_.node_count()),
        exhausted_(graph_.node_count()) {
    for (const ArcId arc : network_.required()) waiting_[graph_.arc(arc).from].push_back(arc);
    for (std::vector<ArcId>& arcs : waiting_)
      std::ranges::stable_sort(arcs, {}, [&](ArcId id) { return graph_.arc(id).cost; });
  }

  std::vector<Path> compose() {
    std::vector<Node> entries;
    for (Node node = 0; node < waiting_.size(); ++node)
      if (!waiting_[node].empty()) entries.push_back(node);
    std::ranges::stable_sort(entries, {}, [&](Node at) { return network_.from_depot().cost(at); });
    std::vector<Path> paths;
    for (const Node entry : entries)
      while (!waiting_[entry].empty() && !budget_.spent())
        paths.push_back(network_.path_of(route_from(entry)));
    return paths;
  }

 private:
  Walk route_from(Node entry) {
    Walk route;
    network_.from_depot().append_way(entry, route);
    std::size_t length = network_.from_depot().length(entry);
    std::optional<ArcId> next = take(entry, length);
    while (next) {
      route.push_back(*next);
      length += graph_.arc(*next).length;
      next = take_nearest(graph_.arc(*next).to, length);
      if (!next) break;
      paths_.append_way(graph_.arc(*next).from, route);
      length += paths_.length(graph_.arc(*next).from);
    }
    network_.to_depot().append_way(graph_.arc(route.back()).to, route);
    return route;
  }

  // The shortest waiting path from `entry` that still fits.
  std::optional<ArcId> take(Node entry, std::size_t length) {
    std::vector<ArcId>& arcs = waiting_[entry];
    const auto fitting = std::find_if(arcs.begin(), arcs.end(), [&](ArcId id) {
      const Arc& arc = graph_.arc(id);
      return length + arc.length + network_.to_depot().length(arc.to) <= max_length_;
    });
    if (fitting == arcs.end()) return std::nullopt;
    const ArcId taken = *fitting;
    arcs.erase(fitting);
    return taken;
  }

  std::optional<ArcId> take_nearest(Node from, std::size_t length) {
    if (budget_.spent()) return std::nullopt;
    std::optional<ArcId> taken;
    std::vector<Node> seen;
    budget_.spend(paths_.search({from}, [&](Node node) {
      const std::size_t so_far = length + paths_.length(node);
      if (node == Network::depot || exhausted_[node] ||
          so_far + network_.to_depot().length(node) > max_length_)
        return ShortestPaths::Next::skip;
      seen.push_back(node);
      taken = take(node, so_far);
      return taken ? ShortestPaths::Next::stop : ShortestPaths::Next::expand;
    }));
    if (!taken && max_length_ == any_length)
      for (const Node node : seen) exhausted_[node] = true;
    return taken;
  }

  const Network network_;
  const Graph& graph_ = network_.graph();
  std::size_t max_length_;
  Budget& budget_;
  ShortestPaths paths_{graph_};
  std::vector<std::vector<ArcId>> waiting_;  // By the node of their entry, shortest first.
  std::vector<bool> exhausted_;              // Nothing waits beyond these nodes.
};

}  // namespace

Answer shortest_path_composition(const Task& task, Budget& budget) {
  return {Composer{with_needed_pairs(task), budget}.compose()};
}

}  // namespace notspot::generator
