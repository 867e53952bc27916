// What simulating costs, for the estimate with which a long campaign begins.
#pragma once

#include "model/scenario.h"

namespace notspot {

// Roughly: the processor's seconds for each simulated second of the built-in software.
double cost_per_second(const Scenario& scenario);

// The same where outages never let a radio rest, for the time after which a trial counts as hung.
double highest_cost_per_second(const Scenario& scenario);

}  // namespace notspot
