// The outages that nobody modelled: those of the geometry and of recorded links.
#pragma once

#include "model/schedule.h"

namespace notspot {

// Whether geometry or a trace can take a link away.
bool has_field_outages(const Scenario& scenario);

// Takes the geometry and the traces out, so that every link is steady.
void clear_field(Scenario& scenario);

// Adds them, and lets the trial last until `recover` after the last one. A trial that
// `crosses_zones` ends its traces and routes with its last step; any other plays them through once.
// Throws InputError past the limits.
Schedule with_field_outages(const Scenario& scenario, Schedule schedule, bool crosses_zones);

}  // namespace notspot
