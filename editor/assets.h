// The files of editor/page/, bundled and embedded by the build.
#pragma once

#include <string_view>

namespace notspot {

std::string_view editor_markup();
std::string_view editor_style();
std::string_view editor_script();
std::string_view editor_layout_script();

}  // namespace notspot
