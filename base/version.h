#pragma once

#include <string_view>

namespace notspot {

std::string_view version();

// For a program that has the software under test linked in, so that no other build of it goes on
// with its results. Call it before anything asks for the version.
void add_build_to_version(std::string_view build);

}  // namespace notspot
