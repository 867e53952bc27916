// A link's `trace`: what the scenario asks for, and how it plays.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/field/link_trace.h"

namespace notspot {

inline constexpr Duration default_trace_gap = std::chrono::seconds{1};

struct PlaybackSettings {
  Duration gap = default_trace_gap;  // A longer silence is an outage.
  Duration from{};
  std::optional<Duration> to;
  std::optional<bool> repeat;  // By default a Mahimahi trace does, and a CSV does not.
};

// One direction's trace, on the clock of a trial.
class Playback {
 public:
  // `settings.from` lies before the trace's end, and before `settings.to`.
  Playback(const LinkTrace& trace, const PlaybackSettings& settings);

  // Of one pass.
  Duration length() const { return length_; }
  // Whether it says when bytes may pass, and not only when the link is down.
  bool meters() const { return meters_; }
  // When it stops playing, in a trial that lets it play until `until`.
  Duration end(Duration until) const { return repeats_ ? until : std::min(until, length_); }

  // Ascending; no more than `most`.
  std::vector<Interval> outages(Duration until, std::size_t most) const;

  // Chances are numbered from 0 through all passes. Duration::max() where there is no such chance.
  Duration time_of_chance(std::uint64_t number) const;
  std::uint64_t first_chance_from(Duration t) const;

 private:
  void find_silences(Duration gap);

  Duration length_;
  bool meters_;
  bool repeats_;
  std::vector<Duration> chances_;
  std::optional<Interval> opening_;  // The silence before the first chance, if it is long.
  std::vector<Interval> outages_;    // Of each pass. The last may reach into the next.
};

struct RecordedLink {
  struct Direction {
    std::optional<Located<std::string>> file;  // None where this direction is not recorded.
    std::shared_ptr<const Playback> playback;
  };

  Direction up;  // From the device.
  Direction down;
  PlaybackSettings settings;
  TableOptions table;
  std::vector<Diagnostic> warnings;  // Of reading its files.
};

}  // namespace notspot
