// What can be known to be wrong before any trial runs.
#pragma once

#include "model/scenario.h"
#include "model/zones.h"

namespace notspot {

// Throws InputError for an unknown fault, or a position out of radio range.
void preflight(const Scenario& scenario, const Zones& zones);

}  // namespace notspot
