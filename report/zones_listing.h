// The zones of a scenario, for a terminal.
#pragma once

#include <string>
#include <vector>

#include "model/scenario.h"
#include "model/zones.h"

namespace notspot {

std::string zones_listing(const Scenario& scenario, const Zones& zones);

// The limited steps, then the limited transitions, that no start-to-end path reaches.
std::vector<std::string> unreachable_names(const Process& process, const Zones& zones);

// A line for each kind of part that no test case can touch; empty where there is none.
std::string unreachable_listing(const Process& process, const Zones& zones);

}  // namespace notspot
