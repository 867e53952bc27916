// What a device's user and its peers have in common: each must learn of an outage, and of its end.
#pragma once

#include <span>
#include <string>

#include "history/checks/tally.h"

namespace notspot::checks {

struct Audience {
  std::string name;   // The subject of a sentence: "the user of truck", "cloud".
  std::string topic;  // "it", "truck".
  std::span<const Notice> notices;
  const LinkLog* link = nullptr;   // A peer's own: what it misses while offline is not judged.
  const StopLog* stops = nullptr;  // Likewise its own.
  bool is_user = false;
  Duration gone = Duration::max();  // When it retired.
};

void judge_outage_notices(Tally& tally, const HistoryIndex& index, const DeviceLog& device,
                          const Audience& audience, Duration within);

// An audience that was never told `offline` is owed nothing, unless it was never told anything
// and the outage outlasted `silent_after`.
void judge_return_notices(Tally& tally, const HistoryIndex& index, const DeviceLog& device,
                          const Audience& audience, Duration within,
                          Duration silent_after = Duration::max());

Audience user_of(const DeviceLog& device);

// Whether any device was ever told anything.
bool tells_users(const HistoryIndex& index);

}  // namespace notspot::checks
