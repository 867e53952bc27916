// When each thing happens in a trial. The emulator only acts this out.
#pragma once

#include <optional>
#include <vector>

#include "model/random.h"
#include "model/trial.h"
#include "model/zones.h"

namespace notspot {

// The longest that an outage waits for the event of `cut-on`.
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

struct Schedule {
  std::vector<Visit> visits;           // One for each step of the path. Gaps are waits.
  std::vector<PlannedOutage> outages;  // By their beginning. One device's never overlap.
  Duration end{};
};

// The seed decides only the sampled outages. Throws InputError for a crossing that has no linked
// device, and past the limit on simulated time.
Schedule make_schedule(const Scenario& scenario, const Zones& zones, const Trial& trial, Seed seed);

}  // namespace notspot
