// The limited connectivity zones of a process at one threshold.
#pragma once

#include <compare>
#include <memory>
#include <optional>
#include <vector>

#include "model/state_space.h"

namespace notspot {

struct BorderPair {
  StepId entry = 0;
  StepId exit = 0;
  auto operator<=>(const BorderPair&) const = default;
};

// Holds only what lies on some start-to-end path. Every list is ascending.
struct Zone {
  std::vector<StepId> steps;
  std::vector<TransitionId> transitions;
  std::vector<StepId> entries;
  std::vector<StepId> exits;
  std::vector<BorderPair> pairs;  // The feasible ones.
};

// What no start-to-end path touches.
struct Unreachable {
  std::vector<StepId> limited_steps;
  std::vector<TransitionId> limited_transitions;
  // Limited or not:
  std::vector<StepId> cut_off;    // No way leads to them from the start.
  std::vector<StepId> dead_ends;  // Reached from the start, but they reach no end.
  // Limited or not, what would be on such a path but for the guards.
  std::vector<StepId> guarded_steps;
  std::vector<TransitionId> guarded_transitions;
};

struct Zones {
  double threshold = 0.5;
  std::vector<Zone> zones;  // Ordered by their first step.
  Unreachable unreachable;

  // By StepId and by TransitionId. "Live" is on some start-to-end path.
  std::vector<bool> limited_step;
  std::vector<bool> limited_transition;
  std::vector<bool> live_step;
  std::vector<bool> live_transition;
  std::vector<std::optional<std::size_t>> zone_of_step;

  // The paths that are known to obey the guards, and those that are not known to break one. They
  // differ only where the states are too many to list. All of the above is about the second, so
  // that nothing counts as infeasible for want of a search.
  std::shared_ptr<const StateSpace> walkable = std::make_shared<const StateSpace>();
  std::shared_ptr<const StateSpace> conceivable = walkable;

  std::size_t pair_count() const;
};

// Throws InputError past the limit on the number of pairs.
Zones find_zones(const Process& process, double threshold);

// A maximal stretch of a path inside a zone.
struct Crossing {
  std::size_t first = 0;  // Positions in Path::steps, both inclusive.
  std::size_t last = 0;
  BorderPair pair;
  std::size_t zone = 0;
};

// Takes a path that runs from the start to an end.
std::vector<Crossing> crossings_of(const Path& path, const Zones& zones);

// Whether crossings_of would find one.
bool has_crossing(const Process& process, double threshold, const Path& path);

// The limited steps and transitions that lie on some start-to-end path, but on none of `paths`.
std::vector<std::string> limited_parts_missed(const Process& process, const Zones& zones,
                                              const std::vector<Path>& paths);

// Where the states are too many to list: a sentence that names the variable. Otherwise empty.
std::string explain_bound(const Zones& zones);

// Where there is no zone: why, in a sentence that names the highest outage.
std::string explain_no_zones(const Process& process, const Zones& zones);

}  // namespace notspot
