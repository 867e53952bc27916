#pragma once

#include <map>
#include <string>
#include <string_view>

namespace notspot {

// The text of each file in controller/packs, by its name without ".yaml".
const std::map<std::string, std::string_view>& shipped_packs();

}  // namespace notspot
