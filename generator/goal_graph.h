// The general form of the problem, for guards, for lists of criteria and for the baselines.
//
// A node is a state of the process together with as much of the way there as the goals depend on:
// the entry of the crossing, the last transition, or the beginning of a prime path. A goal is then
// met by taking any one of its links, and a suite is a closed walk through node 0.
#pragma once

#include <memory>
#include <vector>

#include "generator/goal_set.h"
#include "generator/graph.h"

namespace notspot::generator {

struct GoalGraph {
  static constexpr TransitionId no_transition = SIZE_MAX;
  struct Link {
    Node from = 0;
    Node to = 0;
    TransitionId transition = no_transition;
  };

  const GoalSet& goals;
  std::size_t nodes = 0;
  // The first leads from node 0 to the start. Each lies on a closed walk, unless there are none.
  std::vector<Link> links;
  // By the goal's position. Each has no transition, and is the only way on from its node.
  std::vector<Walk> links_of_goal;
  // The same without the guards. No suite is cheaper than its cheapest.
  std::shared_ptr<const GoalGraph> relaxed;
};

// Both throw InputError past the limit on the size.
std::shared_ptr<const GoalGraph> make_goal_graph(const Zones& zones, const GoalSet& goals);
// Its nodes also count steps, so that no way through it is longer than the limit.
std::shared_ptr<const GoalGraph> make_goal_graph(const Zones& zones, const GoalSet& goals,
                                                 std::size_t max_length);

}  // namespace notspot::generator
