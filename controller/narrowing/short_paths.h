// Test cases with few steps. They obey the guards.
#pragma once

#include <vector>

#include "model/zones.h"

namespace notspot {

struct ShortPaths {
  std::vector<Path> paths;
  bool all = true;  // No other is as short as was asked for.
};

// Up to `most` paths from the start to an end that have a crossing and fewer steps than
// `fewer_than`, the shortest first.
ShortPaths shortest_test_paths(const Process& process, const Zones& zones, std::size_t fewer_than,
                               std::size_t most);

// Up to `most` paths that replace one stretch of `path`, or its tail, with a shorter way and still
// have a crossing, the shortest first.
std::vector<Path> short_cuts(const Process& process, const Zones& zones, const Path& path,
                             std::size_t most);

}  // namespace notspot
