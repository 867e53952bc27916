#include "base/text/numbered_lines.h"

#include <algorithm>

#include "base/text/text.h"

namespace notspot {

bool NumberedLines::next() {
  while (!rest_.empty()) {
    const std::size_t end = std::min(rest_.find('\n'), rest_.size());
    line_start_ = rest_.data();
    line_ = trimmed(rest_.substr(0, end));
    rest_.remove_prefix(std::min(end + 1, rest_.size()));
    ++number_;
    if (line_.starts_with('#'))
      ++comments_;
    else if (!line_.empty())
      return true;
  }
  return false;
}

Location NumberedLines::where(std::string_view part) const {
  const std::string_view before{line_start_, part.empty() ? line_.data() : part.data()};
  return {file_, number_, static_cast<int>(count_characters(before)) + 1};
}

void NumberedLines::refuse(std::string_view part, std::string message, std::string hint) const {
  throw InputError{where(part), std::move(message), std::move(hint)};
}

std::string quoted_excerpt(std::string_view text) {
  constexpr std::size_t longest = 60;
  return "'" + valid_utf8(text.substr(0, longest)) + (text.size() > longest ? "...'" : "'");
}

}  // namespace notspot
