// The text that a label shows, without its language's formatting.
#pragma once

#include <string>
#include <string_view>

namespace notspot {

std::string mermaid_text(std::string_view label);
std::string plantuml_text(std::string_view label);

}  // namespace notspot
