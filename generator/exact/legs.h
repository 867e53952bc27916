// A suite seen as an order of stops: the required arcs, with the cheapest leg from each to the
// next.
#pragma once

#include <optional>
#include <vector>

#include "generator/network.h"

namespace notspot::generator {

// Stop 0 is the arc from the depot to the start; stop i is the required arc i - 1.
using Stop = std::size_t;
using Stops = std::vector<Stop>;

class Legs {
 public:
  // Nothing where the table would be too large, or the budget runs out.
  static std::optional<Legs> measure(const Network& network, Budget& budget);

  std::size_t stop_count() const { return arcs_.size(); }
  // From the end of one stop to the end of the other.
  Cost cost(Stop from, Stop to) const { return costs_[cell(from, to)] + own_[to].cost; }
  std::size_t length(Stop from, Stop to) const {
    return lengths_[cell(from, to)] + own_[to].length;
  }
  // The same without the stop itself.
  Cost gap(Stop from, Stop to) const { return costs_[cell(from, to)]; }

  // For each stop, the others with the smallest gap from it, nearest first.
  std::vector<Stops> nearest(std::size_t count, Random& random, Budget& budget) const;

  // The stops in the order in which a closed walk from the depot first takes them.
  Stops stops_on(const Walk& walk) const;
  // The closed walk through `stops`, the first of which is 0.
  Walk walk_through(const Stops& stops) const;

 private:
  explicit Legs(const Network& network);
  std::size_t cell(Stop from, Stop to) const { return row_[from] + column_[to]; }

  const Graph* graph_;
  std::vector<ArcId> arcs_;
  std::vector<Arc> own_;
  // Stops that end at the same node share a row, and those that begin at one share a column.
  std::vector<Node> row_nodes_;
  std::vector<Node> column_nodes_;
  std::vector<std::size_t> row_;  // Its first cell.
  std::vector<std::size_t> column_;
  std::vector<Cost> costs_;
  std::vector<std::uint32_t> lengths_;
};

}  // namespace notspot::generator
