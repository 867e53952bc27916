// Reads scenarios. Both functions throw InputError.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "model/scenario.h"

namespace notspot {

// Each override is "a.b=VALUE", VALUE being YAML.
Scenario read_scenario(const std::filesystem::path& file,
                       const std::vector<std::string>& overrides = {});

Scenario parse_scenario(const ScenarioSource& source);

}  // namespace notspot
