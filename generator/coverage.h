// What a set of paths covers, worked out from the paths alone and apart from the algorithms.
#pragma once

#include <string>
#include <vector>

#include "model/scenario.h"
#include "model/zones.h"

namespace notspot {

// Each is a thing that the criterion asks for: "pair a -> b", "entry a" or "exit b".
using CoverageItem = std::string;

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
