// What a set of paths covers, worked out from the paths alone and apart from the algorithms.
#pragma once

#include <compare>
#include <functional>
#include <string>
#include <vector>

#include "model/scenario.h"
#include "model/zones.h"

namespace notspot {

// One thing that a criterion asks for.
struct Goal {
  enum class Kind { pair, entry, exit, step, transition, transition_pair, prime_path };

  Kind kind = Kind::pair;
  BorderPair steps;  // An entry or an exit alone stands in both places.
  // For the other kinds: a StepId, a TransitionId, or a position that only its GoalSet knows.
  std::size_t number = 0;
  auto operator<=>(const Goal&) const = default;
};

inline Goal numbered_goal(Goal::Kind kind, std::size_t number) { return {kind, {}, number}; }

// Whether its goals are entries, exits or their pairs. For any other criterion, and for several,
// a GoalSet (generator/goal_set.h) spares the functions below from finding the goals at each call.
inline bool is_about_borders(Criterion criterion) {
  return criterion <= Criterion::each_border_visited;
}

// Those of `goals`, which are ascending, that `met_by` gives for none of the paths.
std::vector<Goal> goals_left(const std::vector<Goal>& goals, const std::vector<Path>& paths,
                             const std::function<std::vector<Goal>(const Path&)>& met_by);

// Ascending.
std::vector<Goal> goals_of(const Zones& zones, Criterion criterion);

// Those of `goals`, which are ascending, that none of the paths meets.
std::vector<Goal> goals_missed(const Zones& zones, Criterion criterion,
                               const std::vector<Goal>& goals, const std::vector<Path>& paths);

// Ascending, each once.
std::vector<Goal> goals_met(const Zones& zones, Criterion criterion, const Path& path);

// A goal in words: "pair a -> b", "entry a", "exit b", "step a" or "transition a -> b".
using CoverageItem = std::string;

CoverageItem describe_goal(const Process& process, const Goal& goal);

struct Coverage {
  std::vector<CoverageItem> covered;
  std::vector<CoverageItem> missing;
};

// What one path covers, each item once.
std::vector<CoverageItem> items_covered(const Process& process, const Zones& zones,
                                        Criterion criterion, const Path& path);

Coverage measure_coverage(const Process& process, const Zones& zones, Criterion criterion,
                          const std::vector<Path>& paths);

}  // namespace notspot
