// Warnings on a model that is valid, but probably not what was meant.
#pragma once

#include <vector>

#include "model/scenario.h"
#include "model/zones.h"

namespace notspot {

// A mistake that recurs is named once, with a count of the rest.
std::vector<Diagnostic> doubts_about(const Scenario& scenario, const Zones& zones);

// Whether there are limited parts, and no path from the start to an end reaches any.
bool all_limited_parts_out_of_reach(const Zones& zones);

}  // namespace notspot
