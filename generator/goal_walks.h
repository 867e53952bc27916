// Closed walks through a network in which a goal may have several arcs, any one of which will do.
#pragma once

#include <optional>
#include <vector>

#include "generator/network.h"

namespace notspot::generator {

// A goal is known by its position in Network::options.
class GoalWalks {
 public:
  explicit GoalWalks(const Network& network);

  // Keeps going to the nearest arc of a goal that is not yet met.
  Walk nearest_first() const;

  // For each goal, one position at which the walk meets it: the first from `origin` on, going round
  // in that direction. Ascending. The walk needs only these, and the rest of it may change.
  std::vector<std::size_t> stops_on(const Walk& walk, std::size_t origin = 0,
                                    Direction direction = Direction::forward) const;
  std::size_t goal_at(ArcId arc) const { return goal_at_[arc]; }

  // A cheap walk that meets the goals in this order. Nothing where the budget runs out.
  std::optional<Walk> thread(const std::vector<std::size_t>& goals, Budget& budget) const;
  // The same for the goals at the stops. It is no dearer than `walk`.
  std::optional<Walk> rethread(const Walk& walk, const std::vector<std::size_t>& stops,
                               Budget& budget) const;

 private:
  class Threader;
  static constexpr std::size_t no_goal = SIZE_MAX;

  const Network& network_;
  const Graph& graph_;
  std::vector<std::size_t> goal_at_;  // By arc.
};

// For the algorithms that need one arc for each goal: those of the walk `nearest_first`.
std::vector<ArcId> likely_arcs(const Task& task);

}  // namespace notspot::generator
