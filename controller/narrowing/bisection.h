#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "base/text/units.h"

namespace notspot {

// The multiple of `grid` to try next, strictly between two lengths. Nothing where there is none.
// Lengths that are far apart are split by their ratio, which suits not knowing the scale.
inline std::optional<Duration> length_between(Duration low, Duration high, Duration grid) {
  const auto first = low / grid + 1;
  const auto last = (high - Duration{1}) / grid;
  if (first > last) return std::nullopt;
  const Duration middle = high > 4 * low
                              ? from_seconds(std::sqrt(to_seconds(low) * to_seconds(high)))
                              : (low + high) / 2;
  return grid * std::clamp(middle / grid, first, last);
}

}  // namespace notspot
