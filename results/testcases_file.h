// The testcases of a TTCN-3 campaign, kept so that its folder can be read without the modules.
// For any other scenario, both functions do nothing.
#pragma once

#include <filesystem>

#include "model/scenario.h"

namespace notspot {

void write_testcases(const Scenario& scenario, const std::filesystem::path& folder);

// Gives them back to the scenario. Throws for a file that is missing or damaged.
void read_testcases(Scenario& scenario, const std::filesystem::path& folder);

}  // namespace notspot
