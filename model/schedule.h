// When each thing happens in a trial. The emulator adds what depends on the run, such as restarts.
#pragma once

#include <optional>
#include <vector>

#include "base/random.h"
#include "model/trial.h"
#include "model/zones.h"

namespace notspot {

inline constexpr Duration longest_trial = std::chrono::days{30};
inline constexpr std::size_t most_outages = 1'000'000;

// The longest that an outage waits for the event of `cut-on`, and for the packet of `cut-at`.
inline constexpr Duration cut_patience = std::chrono::minutes{1};

struct Interval {
  Duration begin{};
  Duration end{};
  Duration length() const { return end - begin; }
  bool operator==(const Interval&) const = default;
};

struct Visit {
  StepId step = 0;
  Interval time;
};

struct PlannedOutage {
  DeviceId device = 0;
  Interval time;
  std::optional<Crossing> crossing;  // None for a sampled outage.
};

// One that the geometry or a trace causes.
struct FieldOutage {
  // In the silence of a Mahimahi trace, packets wait instead of dying.
  enum class Cause { geometry, trace, silence };

  DeviceId device = 0;
  Interval time;
  Cause cause = Cause::geometry;

  bool ends() const { return time.end != Duration::max(); }
};

struct Schedule {
  std::vector<Visit> visits;           // One for each step of the path. Gaps are waits.
  std::vector<PlannedOutage> outages;  // By their beginning. One device's never overlap.
  Duration end{};
  // By device, then in order. One device's never overlap; with its `outages` they may, and its link
  // is down while either kind lasts.
  std::vector<FieldOutage> field_outages;
  Duration field_end{};  // When traces and the devices' own routes stop.
  Seed seed = 0;         // The run's, which fixes where the shadows lie.
};

// How long after the first of its fleet the device passes through a zone, or a place.
Duration lag_of(const Device& device, DeviceId id);

// The seed decides only the sampled outages and the shadows. Throws InputError for a crossing that
// has no linked device, and past the limit on simulated time.
Schedule make_schedule(const Scenario& scenario, const Zones& zones, const Trial& trial, Seed seed);

}  // namespace notspot
