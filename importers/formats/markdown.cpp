#include "importers/formats/markdown.h"

#include <re2/re2.h>

#include <algorithm>
#include <optional>
#include <string_view>
#include <utility>

#include "base/text/spellings.h"
#include "base/text/text.h"
#include "importers/formats/scanner.h"

namespace notspot {
namespace {

struct OpenFence {
  TextBlock block;
  std::string mark;  // Such as "~~~", or the tag that closes it.
  std::ptrdiff_t quotes = 0;

  bool is_closed_by(std::string_view line) const {
    if (mark.starts_with('<')) return line.starts_with(mark);
    return line.size() >= mark.size() && line.find_first_not_of(mark[0]) == std::string_view::npos;
  }
};

// CommonMark's two fences, also in lists and quotes; Azure DevOps's colons; and Mermaid's HTML.
std::optional<OpenFence> fence_opened_by(std::string_view line) {
  static const RE2 fence{
      R"(((?:[ \t>]|[-*+] |\d+[.)] )*)(?:(```+|~~~+)[ \t{.]*([-\w]*)[^`]*|(:::+)[ {]*(mermaid)\}?[ \t]*|)"
      R"(<(div|pre) [^>]*class=["']mermaid["'][^>]*>[ \t]*))"};
  std::string margin, mark, language, colons, mermaid, tag;
  if (line.find_first_of("`~:<") == std::string_view::npos ||
      !whole_match(line, fence, &margin, &mark, &language, &colons, &mermaid, &tag))
    return std::nullopt;
  return OpenFence{{.language = mark.empty() ? "mermaid" : lower_case(language)},
                   tag.empty() ? mark + colons : "</" + tag,
                   std::ranges::count(margin, '>')};
}

// Fences that only hold more of the document, such as the tabs and notes of MyST.
bool holds_markdown(const std::string& language) {
  static const RE2 container{
      "markdown|md|tabs?|tab-set|tab-item|note|admonition|dropdown|figure|details"};
  return RE2::FullMatch(language, container);
}

}  // namespace

std::vector<TextBlock> find_text_blocks(std::string& text) {
  static const RE2 stray{
      R"((?:[ \t>]|<[^<>]*>|`)*(?:(?:flowchart|graph)[ \t]+(?:TB|TD|BT|RL|LR)[ \t]*(?:;.*)?|)"
      R"(stateDiagram(?:-v2)?[ \t]*|(?:strict )?digraph\b[^{]*\{.*|@start[a-z]+\b[^`]*))"};
  std::vector<TextBlock> blocks;
  std::optional<OpenFence> open;
  std::vector<OpenFence> around;
  const auto close = [&](std::size_t end) {
    open->block.size = end - open->block.begin;
    blocks.push_back(open->block);
    open.reset();
  };
  for (std::size_t at = 0, end = 0; at < text.size(); at = end + 1) {
    end = std::min(text.find('\n', at), text.size());
    std::size_t mark = at;
    for (std::ptrdiff_t quotes = open ? open->quotes : 0; quotes > 0; --quotes) {
      mark = text.find_first_not_of(" \t", mark);
      if (mark >= end || text[mark] != '>') {
        close(at);
        break;
      }
      text[mark] = ' ';
    }
    const std::string_view line = std::string_view{text}.substr(at, end - at);
    if (open) {
      if (open->is_closed_by(trimmed(line))) close(at);
    } else if (!around.empty() && around.back().is_closed_by(trimmed(line))) {
      around.pop_back();
    } else if (trimmed(line).starts_with("@startuml")) {
      end = std::min(text.find('\n', text.find("@enduml", at)), text.size());
      blocks.push_back({TextBlock::Kind::plantuml, "plantuml", at, at, end - at});
    } else if (std::optional<OpenFence> fence = fence_opened_by(line)) {
      open = std::move(fence);
      open->block.opening = at;
      open->block.begin = end;
      if (holds_markdown(open->block.language) && open->quotes == 0)
        around.push_back(*std::exchange(open, std::nullopt));
    } else if (whole_match(line, stray)) {
      blocks.push_back({TextBlock::Kind::stray, {}, at, at, end - at});
    }
  }
  if (open) close(text.size());
  return blocks;
}

}  // namespace notspot
