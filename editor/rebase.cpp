#include "editor/rebase.h"

#include <algorithm>

namespace notspot::editor {

std::optional<std::string> rebased(const std::string& before, const std::string& after,
                                   const std::string& other) {
  if (before == after) return other;
  if (before == other) return after;
  // With a break on either side, the first and the last line are like any other.
  const std::string from = '\n' + before + '\n';
  const std::string to = '\n' + after + '\n';
  std::string result = '\n' + other + '\n';

  // The change takes in the line breaks around it.
  std::size_t begin = from.rfind('\n', std::ranges::mismatch(from, to).in1 - from.begin() - 1);
  std::size_t tail =
      std::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend()).first - from.rbegin();
  tail = std::min(tail, std::min(from.size(), to.size()) - begin);
  tail = from.size() - 1 - from.find('\n', from.size() - tail);
  const auto part_of = [&](const std::string& text) {
    return text.substr(begin, text.size() - tail - begin);
  };
  // Lines that are only put in are placed by the line above them.
  if (part_of(from) == "\n" && begin > 0) begin = from.rfind('\n', begin - 1);

  const std::string replaced = part_of(from);
  const std::size_t place = result.find(replaced);
  if (place == std::string::npos || place != result.rfind(replaced) ||
      from.find(replaced) != from.rfind(replaced))
    return std::nullopt;
  result.replace(place, replaced.size(), part_of(to));
  if (result.size() < 2) return std::nullopt;
  return result.substr(1, result.size() - 2);
}

}  // namespace notspot::editor
