// The figures that a step's visits support.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "importers/learn/trips.h"

namespace notspot {

using Visits = std::vector<const SeenVisit*>;

struct OutageEstimate {
  double share = 0;  // Of the time spent offline, to three decimals.
  double low = 0;    // Its 95% interval.
  double high = 1;
  std::size_t visits = 0;
};

// Nothing, where no visit shows the state of the link.
std::optional<OutageEstimate> estimate_outage(const Visits& visits);

// Whether `some` are offline so much more than `others` that chance does not explain it.
bool is_clearly_worse(const Visits& some, const Visits& others);

// The median, to three digits. A vehicle that stood overnight would drag a mean far off.
std::optional<Duration> estimate_duration(const Visits& visits);

}  // namespace notspot
