// The zones of a scenario, for a terminal.
#pragma once

#include <nlohmann/json_fwd.hpp>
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

// The steps and transitions, limited or not, that only the guards keep from every test case.
std::vector<std::string> guarded_names(const Process& process, const Zones& zones);
// Sentences on counters, and on any bound that was reached.
std::vector<std::string> notes_on_variables(const Zones& zones);
// `states`, `guarded`, `bound_reached_on`, `variable_notes` and `unmodelled`, each where there is
// any.
void add_guard_fields(nlohmann::ordered_json& document, const Process& process, const Zones& zones);

// Why the scenario's criteria give no test case.
std::string explain_no_goals(const Scenario& scenario, const Zones& zones);

}  // namespace notspot
