#include "importers/formats/scanner.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/pasted_text.h"
#include "base/text/text.h"
#include "importers/formats/markdown.h"

namespace notspot {

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(text.size(), line.size() + 1));
    if (!trimmed(line).empty()) lines.push_back(trimmed(line));
  }
  return lines;
}

std::vector<std::string_view> code_blocks(const Source& source) {
  std::vector<std::string_view> blocks;
  std::string text = source.text();
  for (const TextBlock& block : find_text_blocks(text))
    if (block.kind == TextBlock::Kind::fenced)
      blocks.push_back(std::string_view{source.text()}.substr(block.begin, block.size));
  if (blocks.empty()) blocks.emplace_back(source.text());
  return blocks;
}

std::string_view Scanner::advance(std::size_t count) {
  const std::string_view taken = rest_.substr(0, count);
  rest_.remove_prefix(taken.size());
  return taken;
}

bool Scanner::take(std::string_view literal) {
  if (!rest_.starts_with(literal)) return false;
  advance(literal.size());
  return true;
}

std::string_view Scanner::until(std::string_view closer, std::string_view what) {
  const std::size_t end = rest_.find(closer);
  if (end == std::string_view::npos)
    fail(fmt::format("this {} is never closed", what), fmt::format("end it with {}", closer));
  return advance(end + closer.size()).substr(0, end);
}

std::string_view Scanner::until_balanced(char opener, char closer) {
  std::size_t depth = 1;
  for (std::size_t i = 0; i < rest_.size(); ++i) {
    if (rest_[i] == opener) ++depth;
    if (rest_[i] == closer && --depth == 0) return advance(i + 1).substr(0, i);
  }
  fail(fmt::format("the '{}' before this is never closed", opener));
}

void Scanner::fail(const std::string& message, const std::string& hint) const {
  const std::size_t offset = rest_.data() - source_->text().data();
  throw InputError{where(), message,
                   hint_for_pasted_text(line_around(source_->text(), offset), 0, hint)};
}

void Scanner::expected(std::string_view wanted, const std::string& hint) const {
  constexpr std::size_t shown = 30;
  const std::string_view found = rest_.substr(0, std::min(rest_.find('\n'), shown));
  fail(fmt::format("expected {}, but found {}", wanted,
                   done()          ? "the end of the diagram"
                   : found.empty() ? "the end of the line"
                                   : "'" + valid_utf8(found) + "'"),
       hint);
}

}  // namespace notspot
