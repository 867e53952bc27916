// The limited connectivity zones of a process at one threshold.
#pragma once

#include <compare>
#include <optional>
#include <vector>

#include "model/process.h"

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

// Where there is no zone: why, in a sentence that names the highest outage.
std::string explain_no_zones(const Process& process, const Zones& zones);

}  // namespace notspot
