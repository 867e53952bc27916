// The traces and routes that a scenario names.
#pragma once

#include <filesystem>
#include <string>

#include "model/scenario.h"

namespace notspot {

// Where a file is that the scenario calls `name`.
std::filesystem::path path_beside(const ScenarioSource& source, const std::string& name);

// Once the keys are read: fills in the routes' tracks, the places and durations that they give to
// steps, and the links' playbacks. Takes each file from `source.attached`, or else reads it and
// adds it there. Throws InputError.
void load_field_files(Scenario& scenario);

}  // namespace notspot
