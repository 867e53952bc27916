// Tells the user at the start of a long campaign how long it will take.
#pragma once

#include "controller/estimate.h"
#include "model/scenario.h"

namespace notspot {

// On standard error. Silent about a campaign that is over in a moment.
void announce_length(const Estimate& estimate, const Scenario& scenario);

}  // namespace notspot
