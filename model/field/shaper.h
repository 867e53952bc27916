// The queue before one direction of a recorded link.
#pragma once

#include <deque>
#include <optional>

#include "model/field/recorded_link.h"

namespace notspot {

// As in Mahimahi, packets may share a chance or span several, and an unused chance is lost. Where
// no trace meters the link, packets leave at a steady rate.
class Shaper {
 public:
  static constexpr std::size_t capacity = 1000;  // Packets.

  // `playback` may be null. It plays from 0 until `until`.
  Shaper(const Playback* playback, Duration until, Bandwidth steady);

  // When a packet that comes `now` has left. None where the queue is full.
  std::optional<Duration> admit(Duration now, std::size_t bytes);

 private:
  std::optional<Duration> leave_by_chances(Duration now, std::size_t bytes);

  const Playback* playback_;
  Duration metered_until_;
  Bandwidth steady_;
  std::deque<Duration> departures_;
  std::uint64_t chance_ = 0;  // The first that is not used up,
  std::size_t used_ = 0;      // and how many of its bytes are.
};

}  // namespace notspot
