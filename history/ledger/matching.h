// Credits copies to the readings, or commands, that they are of.
//
// Where ids are used again, many matchings may fit the evidence, and two answers are needed.
// `arrived_from` and `arrived_by` bound an entry's first copy over all of them, so a pass that
// rests on `arrived_by` holds for each. `stored` and the repeats are those of a matching that is
// kindest to the software, so what fails there fails in each.
#pragma once

#include <span>

#include "history/index.h"

namespace notspot::ledger {

struct Matching {
  const HistoryIndex& index;
  const DeviceLog& device;
  std::span<const EventId> copies;
  bool collected = false;  // The copies' times say nothing.
  bool repeats_allowed = false;
  // Whether a check minds the loss of an entry made online, and of one made offline.
  bool online_judged = true;
  bool offline_judged = true;
};

// `entries` are in the order made, and have `deadline`, `made_offline` and `excusable`.
Surplus match_copies(std::span<Reading> entries, const Matching& matching);

}  // namespace notspot::ledger
