// What the file of a recorded link or a route holds.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "base/text/units.h"
#include "model/tables/table_options.h"

namespace notspot {

// Tells the format by the content. `gap` is the longest silence that is no gap. Throws InputError.
nlohmann::ordered_json recording_facts(const std::string& text, const std::string& file,
                                       Duration gap);
// Also warns of whatever a scenario would refuse.
nlohmann::ordered_json recording_facts(const std::string& text, const std::string& file,
                                       Duration gap, const TableOptions& options,
                                       std::vector<Diagnostic>& warnings);

// The same facts, for the terminal.
std::string recording_listing(const nlohmann::ordered_json& facts);

}  // namespace notspot
