// The Wi-Fi link budget, shared by the radio and by the check that positions are in range.
#pragma once

#include <cmath>

namespace notspot::wifi_budget {

inline constexpr double transmit_dbm = 20;
inline constexpr double loss_at_one_metre_db = 40.05;  // Free space at 2.4 GHz.
inline constexpr double loss_exponent = 3;             // Indoors.
inline constexpr double sensitivity_dbm = -82;         // Below it, no preamble is detected.

// In whole metres.
inline double range() {
  const double spare_db = transmit_dbm - loss_at_one_metre_db - sensitivity_dbm;
  return std::floor(std::pow(10, spare_db / (10 * loss_exponent)));
}

}  // namespace notspot::wifi_budget
