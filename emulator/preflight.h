// What can be known to be wrong before any trial runs.
#pragma once

#include "model/scenario.h"
#include "model/zones.h"

namespace notspot {

// Throws InputError for an unknown fault, a position out of radio range, or too many LTE cells.
void preflight(const Scenario& scenario, const Zones& zones);

}  // namespace notspot
