// What a set of paths covers, worked out from the paths alone and apart from the algorithms.
#pragma once

#include <compare>
#include <string>
#include <vector>

#include "model/scenario.h"
#include "model/zones.h"

namespace notspot {

// One thing that a criterion asks for.
struct Goal {
  enum class Kind { pair, entry, exit };

  Kind kind = Kind::pair;
  BorderPair steps;  // An entry or an exit alone stands in both places.
  auto operator<=>(const Goal&) const = default;
};

// Ascending.
std::vector<Goal> goals_of(const Zones& zones, Criterion criterion);

// Those of `goals`, which are ascending, that none of the paths meets.
std::vector<Goal> goals_missed(const Zones& zones, Criterion criterion,
                               const std::vector<Goal>& goals, const std::vector<Path>& paths);

// Ascending, each once.
std::vector<Goal> goals_met(const Zones& zones, Criterion criterion, const Path& path);

// A goal in words: "pair a -> b", "entry a" or "exit b".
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
