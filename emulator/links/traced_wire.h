// Plays recorded links on the wires of plain ones.
#pragma once

#include "model/schedule.h"

namespace notspot {

class Network;

// From t = 0 until `schedule.field_end`. Call it once t = 0 is settled.
void play_traces(const Scenario& scenario, const Schedule& schedule, const Network& network);

}  // namespace notspot
