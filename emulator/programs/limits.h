// How much time real programs are given, and how many runs of them fit side by side.
#pragma once

#include "model/scenario.h"

namespace notspot {

// Of wall time, after the run.
inline constexpr Duration collect_patience = std::chrono::minutes{2};
inline constexpr Duration shutdown_patience = std::chrono::seconds{2};

// In the scenario's time.
Duration max_lag(const ProgramSettings& settings, double speed);

// Long enough for a TCP handshake, a log-in and a subscription.
Duration settling_time(const Device& device, double speed);

// The wall time that starting and ending the programs adds to a run: as a rule, and at most.
Duration usual_overhead(const Scenario& scenario);
Duration longest_overhead(const Scenario& scenario);

// Such runs mostly wait, though less so the faster they go.
std::size_t runs_per_core(const ProgramSettings& settings);

}  // namespace notspot
