#include "base/text/pasted_text.h"

#include <algorithm>

#include "base/text/text.h"

namespace notspot {

std::string_view line_around(std::string_view text, std::size_t offset) {
  offset = std::min(offset, text.size());
  const std::size_t begin = offset == 0 ? 0 : text.rfind('\n', offset - 1) + 1;
  return text.substr(begin, text.find('\n', begin) - begin);
}

std::string hint_for_pasted_text(std::string_view text, std::size_t offset,
                                 std::string_view otherwise) {
  const std::string_view line = line_around(text, offset);
  const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
  if (trimmed(text).starts_with("```") || trimmed(line).starts_with("```"))
    return "remove the lines of the Markdown fence (```)";
  if (has(no_break_space)) return std::string{no_break_space_hint};
  if (has("\x1b[")) return "the line holds a terminal's colour codes; remove them";
  if (has("\u200b") || has("\ufeff"))
    return "the line holds an invisible character (U+200B or U+FEFF); type it again";
  if (has("“") || has("”")) return "the line has curly quotes; type straight ones (\") instead";
  return std::string{otherwise};
}

}  // namespace notspot
