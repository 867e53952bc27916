// The one way in for a user's file that is a single JSON document.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace notspot {

// Comments are skipped. Throws InputError for bad syntax or deep nesting, with `hint` where there
// is no better one.
nlohmann::json parse_json(std::string_view text, const std::string& file,
                          std::string_view hint = {});

}  // namespace notspot
