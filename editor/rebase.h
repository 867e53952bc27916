// Carries a change of a text over to another version of that text.
#pragma once

#include <optional>
#include <string>

namespace notspot::editor {

// `other` with the change that leads from `before` to `after`. Nothing unless the lines that the
// change replaces are in `other` as they were, and just once.
std::optional<std::string> rebased(const std::string& before, const std::string& after,
                                   const std::string& other);

}  // namespace notspot::editor
