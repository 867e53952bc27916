// What --explain prints.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "controller/inspect.h"

namespace notspot {

std::string explanations_text(const std::vector<Explanation>& explanations);

// Adds `explanation` to those of the document's `runs` that have one, and `ending_explanation`.
void add_explanations(nlohmann::ordered_json& document,
                      const std::vector<Explanation>& explanations);

}  // namespace notspot
