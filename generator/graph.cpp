#include "generator/graph.h"

#include <algorithm>
#include <numeric>
#include <queue>
#include <tuple>

namespace notspot::generator {

Graph::Graph(std::size_t nodes, std::vector<Arc> arcs)
    : nodes_{nodes}, arcs_{std::move(arcs)}, out_{index_by(&Arc::from)}, in_{index_by(&Arc::to)} {}

Graph::Index Graph::index_by(Node Arc::*end) const {
  Index index{std::vector<std::size_t>(nodes_ + 1), std::vector<ArcId>(arcs_.size())};
  for (const Arc& each : arcs_) ++index.first[each.*end];
  std::partial_sum(index.first.begin(), index.first.end(), index.first.begin());
  for (ArcId id = arcs_.size(); id-- > 0;) index.arcs[--index.first[arcs_[id].*end]] = id;
  return index;
}

Cost Graph::cost_of(const Walk& walk) const {
  Cost cost = 0;
  for (const ArcId id : walk) cost += arcs_[id].cost;
  return cost;
}

std::size_t Graph::length_of(const Walk& walk) const {
  std::size_t length = 0;
  for (const ArcId id : walk) length += arcs_[id].length;
  return length;
}

ShortestPaths::ShortestPaths(const Graph& graph, Direction direction)
    : graph_{&graph}, forward_{direction == Direction::forward}, labels_(graph.node_count()) {}

std::size_t ShortestPaths::search(const std::vector<Node>& roots, const Visitor& visit) {
  constexpr std::size_t work_per_node = 50;
  constexpr std::size_t work_per_arc = 6;
  using Entry = std::tuple<Cost, std::size_t, Node>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;

  ++searches_;
  for (const Node root : roots) {
    if (reached(root)) continue;
    labels_[root] = {.search = searches_};
    queue.emplace(0, 0, root);
  }
  std::size_t work = 0;
  while (!queue.empty()) {
    const auto [cost, length, node] = queue.top();
    queue.pop();
    if (cost != labels_[node].cost || length != labels_[node].length) continue;
    work += work_per_node;
    const Next next = visit ? visit(node) : Next::expand;
    if (next == Next::stop) break;
    if (next == Next::skip) continue;
    for (const ArcId id : forward_ ? graph_->arcs_from(node) : graph_->arcs_into(node)) {
      work += work_per_arc;
      const Arc& arc = graph_->arc(id);
      const Node far = forward_ ? arc.to : arc.from;
      const Label found{cost + arc.cost, length + arc.length, id, searches_};
      Label& known = labels_[far];
      if (reached(far) && std::tie(known.cost, known.length) <= std::tie(found.cost, found.length))
        continue;
      known = found;
      queue.emplace(found.cost, found.length, far);
    }
  }
  return work;
}

void ShortestPaths::append_way(Node node, Walk& walk) const {
  const auto begin = std::ssize(walk);
  for (ArcId via = labels_[node].via; via != no_arc; via = labels_[node].via) {
    walk.push_back(via);
    node = forward_ ? graph_->arc(via).from : graph_->arc(via).to;
  }
  if (forward_) std::reverse(walk.begin() + begin, walk.end());
}

DisjointSets::DisjointSets(std::size_t size) : parent_(size) {
  std::iota(parent_.begin(), parent_.end(), std::size_t{0});
}

std::size_t DisjointSets::find(std::size_t member) {
  while (parent_[member] != member) {
    parent_[member] = parent_[parent_[member]];
    member = parent_[member];
  }
  return member;
}

bool DisjointSets::join(std::size_t a, std::size_t b) {
  a = find(a);
  b = find(b);
  parent_[std::max(a, b)] = std::min(a, b);
  return a != b;
}

}  // namespace notspot::generator
