#pragma once

#include <string_view>

namespace notspot {

std::string_view version();

}  // namespace notspot
