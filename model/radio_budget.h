// Link budgets, shared by the radios and by all that works out where they reach.
#pragma once

#include <cmath>
#include <cstddef>

#include "model/device.h"

namespace notspot {

// Loss grows with the logarithm of the distance, from the reference distance on.
struct RadioBudget {
  double transmit_dbm = 0;  // The device's.
  double reference_metres = 1;
  double reference_loss_db = 0;
  double loss_exponent = 0;
  double needed_dbm = 0;  // At the edge of the range.

  // In whole metres.
  double range() const {
    const double spare_db = transmit_dbm - reference_loss_db - needed_dbm;
    return std::floor(reference_metres * std::pow(10, spare_db / (10 * loss_exponent)));
  }
};

// Indoors, from free space at 2.4 GHz. Below the needed level, no preamble is detected.
inline constexpr RadioBudget wifi_budget{
    .transmit_dbm = 20, .reference_loss_db = 40.05, .loss_exponent = 3, .needed_dbm = -82};

// A rural mast, with the gain of its antenna. The uplink is the weaker direction, and is to stay
// 10 dB above the noise of six resource blocks.
inline constexpr RadioBudget lte_budget{.transmit_dbm = 23,
                                        .reference_metres = 500,
                                        .reference_loss_db = 70,
                                        .loss_exponent = 3.4,
                                        .needed_dbm = -98.7};

// Among trees. The edge is 9 dB above ns-3's sensitivity, which is what twice the distance costs:
// so any two devices in range hear each other, and wait for each other.
inline constexpr RadioBudget lr_wpan_budget{
    .transmit_dbm = 8, .reference_loss_db = 40.05, .loss_exponent = 3, .needed_dbm = -97};

// Of a kind that is not plain.
inline const RadioBudget& budget_of(LinkKind kind) {
  if (kind == LinkKind::lte) return lte_budget;
  return kind == LinkKind::lr_wpan ? lr_wpan_budget : wifi_budget;
}

// Devices with such links share a mast or a border router, and the wire behind it.
inline bool same_station(const Link& a, const Link& b) {
  return a.kind == b.kind && a.access_point == b.access_point && a.rate == b.rate &&
         a.delay == b.delay;
}

// A cell has 160 slots for sounding signals, and a device may hold three while it attaches.
inline constexpr std::size_t lte_devices_per_cell = 50;
// Each has a carrier of its own, in one band.
inline constexpr std::size_t lte_most_cells = 50;

}  // namespace notspot
