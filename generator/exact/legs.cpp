#include "generator/exact/legs.h"

#include <algorithm>

#include "base/lists.h"

namespace notspot::generator {
namespace {

// Past either, there is no genetic search and no improvement under a limit on the length. With each
// border once, the cells run out first, at about 2,800 stops.
constexpr std::size_t most_stops = 5000;
constexpr std::size_t most_cells = 8'000'000;

std::vector<Node> distinct_ends(const std::vector<Arc>& arcs, Node Arc::*end) {
  std::vector<Node> nodes = mapped(arcs, end);
  sort_uniquely(nodes);
  return nodes;
}

std::size_t position_in(const std::vector<std::size_t>& ascending, std::size_t value) {
  return std::lower_bound(ascending.begin(), ascending.end(), value) - ascending.begin();
}

}  // namespace

Legs::Legs(const Network& network) : graph_{&network.graph()}, arcs_{Network::first_arc} {
  arcs_.insert(arcs_.end(), network.required().begin(), network.required().end());
  for (const ArcId arc : arcs_) own_.push_back(graph_->arc(arc));
  row_nodes_ = distinct_ends(own_, &Arc::to);
  column_nodes_ = distinct_ends(own_, &Arc::from);
  for (const Arc& arc : own_) {
    row_.push_back(position_in(row_nodes_, arc.to) * column_nodes_.size());
    column_.push_back(position_in(column_nodes_, arc.from));
  }
}

std::optional<Legs> Legs::measure(const Network& network, Budget& budget) {
  Legs legs{network};
  const std::size_t rows = legs.row_nodes_.size();
  if (legs.stop_count() > most_stops || rows * legs.column_nodes_.size() > most_cells)
    return std::nullopt;
  ShortestPaths paths{network.graph()};
  for (std::size_t row = 0; row < rows; ++row) {
    const std::size_t work = paths.search({legs.row_nodes_[row]});
    budget.spend(work);
    if (budget.spent() || static_cast<Work>(work * (rows - row)) > budget.left())
      return std::nullopt;
    for (const Node node : legs.column_nodes_) {
      legs.costs_.push_back(paths.cost(node));
      legs.lengths_.push_back(static_cast<std::uint32_t>(paths.length(node)));
    }
  }
  return legs;
}

std::vector<Stops> Legs::nearest(std::size_t count, Random& random, Budget& budget) const {
  count = std::min(count, stop_count() - 1);
  std::vector<Stops> lists(stop_count());
  std::vector<std::tuple<Cost, std::uint64_t, Stop>> others;
  for (Stop from = 0; from < stop_count(); ++from) {
    others.clear();
    for (Stop to = 0; to < stop_count(); ++to)
      if (to != from) others.emplace_back(gap(from, to), random.next(), to);
    std::partial_sort(others.begin(), others.begin() + static_cast<std::ptrdiff_t>(count),
                      others.end());
    for (std::size_t i = 0; i < count; ++i) lists[from].push_back(std::get<2>(others[i]));
    budget.spend(8 * stop_count());
  }
  return lists;
}

Stops Legs::stops_on(const Walk& walk) const {
  Stops stops;
  std::vector<bool> seen(stop_count());
  for (const ArcId arc : walk) {
    const Stop stop = position_in(arcs_, arc);
    if (stop == stop_count() || arcs_[stop] != arc || seen[stop]) continue;
    seen[stop] = true;
    stops.push_back(stop);
  }
  return stops;
}

Walk Legs::walk_through(const Stops& stops) const {
  Walk walk;
  ShortestPaths paths{*graph_};
  for (std::size_t i = 0; i < stops.size(); ++i) {
    const Node next = own_[stops[(i + 1) % stops.size()]].from;
    paths.search({own_[stops[i]].to}, [&](Node node) {
      return node == next ? ShortestPaths::Next::stop : ShortestPaths::Next::expand;
    });
    walk.push_back(arcs_[stops[i]]);
    paths.append_way(next, walk);
  }
  return walk;
}

}  // namespace notspot::generator
