#include "controller/rules/rule.h"

#include <algorithm>

#include "base/text/text.h"

namespace notspot {

std::string Rule::written(const Span& span) const {
  std::string line;
  bool quoted = false;
  for (const char c : texts[span.text].text.substr(span.begin, span.end - span.begin)) {
    quoted ^= c == '"';
    if (quoted || std::string_view{" \t\r\n"}.find(c) == std::string_view::npos)
      line += c;
    else if (!line.ends_with(' '))
      line += ' ';
  }
  return line;
}

Location location_after(Location start, std::string_view text) {
  if (start.line == 0) return start;
  if (const std::size_t newline = text.rfind('\n'); newline != std::string_view::npos) {
    start.line += static_cast<int>(std::ranges::count(text, '\n'));
    start.column = 1;
    text.remove_prefix(newline + 1);
  }
  start.column += static_cast<int>(count_characters(text));
  return start;
}

Locator argument_locator(std::string name, std::string text) {
  return [name = std::move(name), text = std::move(text)](std::size_t offset) {
    return location_after({name, 1, 1}, std::string_view{text}.substr(0, offset));
  };
}

}  // namespace notspot
