// What the schedule, the coverage and the reports all ask of a path.
#pragma once

#include <algorithm>
#include <cstddef>

#include "model/process.h"

namespace notspot {

// That of the step at this position, or of the transition into it if that is higher.
inline double modelled_outage(const Process& process, const Path& path, std::size_t position) {
  const double own = process.steps[path.steps[position]].outage;
  if (position == 0) return own;
  return std::max(own, process.transitions[path.transitions[position - 1]].outage);
}

// From one position to another, with both.
inline Path path_between(const Path& path, std::size_t first, std::size_t last) {
  const auto from = static_cast<std::ptrdiff_t>(first);
  const auto to = static_cast<std::ptrdiff_t>(last);
  return {{path.steps.begin() + from, path.steps.begin() + to + 1},
          {path.transitions.begin() + from, path.transitions.begin() + to}};
}

}  // namespace notspot
