// What the commands that write a scenario have in common.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "importers/endpoints.h"
#include "model/scenario.h"

namespace notspot {

// Writes the text only once it has been read back as a scenario.
Scenario save_scenario(const std::string& file, const std::string& text);

// "Wrote ...", with the counts, the start and the ends.
std::string scenario_summary(const Scenario& scenario);

void add_scenario_json(nlohmann::ordered_json& document, const Scenario& scenario,
                       const EndpointCandidates& candidates,
                       const std::vector<Diagnostic>& warnings);

}  // namespace notspot
