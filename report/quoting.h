// Users' text stays text, wherever it is shown.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace notspot {

// Printable, and with no character that XML 1.0 has no way to write. Nothing is escaped.
std::string xml_characters(std::string_view text);
// For HTML and SVG, in content and in quoted attributes.
std::string markup_text(std::string_view text);

// A message, and the lines of a program's output that it ends with. These follow ": " and a
// newline.
struct QuotingMessage {
  std::string_view text;
  std::vector<std::string_view> lines;
};
QuotingMessage split_off_output(std::string_view message);
// As markup_text, but such lines stay lines.
std::string markup_with_output(std::string_view message);

// One word for a shell, quoted only where it must be.
std::string shell_word(std::string_view text);
// The same for a file, which no command may take for an option.
std::string shell_path(std::string_view path);

// At most `most` characters, the last of them an ellipsis where some were cut.
std::string shortened(std::string_view text, std::size_t most);

}  // namespace notspot
