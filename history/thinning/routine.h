// Finds what a history repeats to no effect but on a count.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "history/index.h"

namespace notspot::thinning {

// A reading, command or transaction that went well, or a lone event that decides nothing.
struct Routine {
  std::vector<EventId> events;
  std::vector<std::size_t> marks;  // Whatever else a check could tell it from another by.
  double size = 0;                 // What is measured of it. Only the greatest counts.
  bool stands_apart = false;       // It is unlike the one before it, whatever the marks say.
};

// Calls `take` with each run of consecutive routines that no check can tell apart, now or whatever
// follows, as long as no id is used twice and nothing is collected. Each has had `settling` of
// connected time since its last event.
void find_routine_runs(const HistoryIndex& index, const Expectations& expect, Duration settling,
                       const std::function<void(std::span<const Routine>)>& take);

}  // namespace notspot::thinning
