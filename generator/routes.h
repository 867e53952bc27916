// From routes in the network to test cases, each of which must have a crossing.
#pragma once

#include <vector>

#include "generator/network.h"

namespace notspot::generator {

// Cheapest ways that are sure to have a crossing. They are searched in two copies of the network,
// before and after the first limited arc.
class CrossingRoutes {
 public:
  explicit CrossingRoutes(const Network& network);
  CrossingRoutes(const CrossingRoutes&) = delete;
  CrossingRoutes& operator=(const CrossingRoutes&) = delete;

  Walk cheapest_through(ArcId arc) const;
  std::size_t length_through(ArcId arc) const;
  // Takes a route with no crossing, and makes the cheapest detour between two of its `kept` arcs.
  Walk with_detour(const Walk& route, const std::vector<bool>& kept);

 private:
  ArcId cheaper_copy(ArcId arc) const;

  const Network& network_;
  Graph both_;  // Node or arc n has the copies 2n, before, and 2n + 1, after.
  ShortestPaths from_depot_{both_};
  ShortestPaths to_depot_{both_, Direction::backward};
  ShortestPaths detours_{both_};
};

// Leaves out the routes that add no required arc, and those that a detour makes too long.
std::vector<Path> test_paths(const Task& task, const Network& network, std::vector<Walk> routes);

}  // namespace notspot::generator
