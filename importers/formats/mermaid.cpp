// Finds the Mermaid diagrams in a file, and reads each by its kind.
#include <fmt/core.h>

#include "importers/formats/markup.h"
#include "importers/formats/readers.h"
#include "importers/formats/scanner.h"
#include "importers/formats/text_diagrams.h"

namespace notspot {
namespace {

struct MermaidBlock {
  std::string kind;
  std::string title;
  Location where;
  std::string_view body;
};

std::vector<MermaidBlock> find_mermaid_blocks(const Source& source) {
  static const RE2 comments{R"((?s)(?:\s|%%\{.*?\}%%|%%[^\n]*)*)"};
  static const RE2 front_matter{R"((?s)---[ \t]*(\n.*?)\n\s*---[ \t]*\n)"};
  static const RE2 title{R"(\n[ \t]*title: *(.*))"};
  static const RE2 header{
      R"((flowchart|graph)(?:-elk)?(?:[ \t]+(?:TB|TD|BT|RL|LR|BR|v)\b|[ \t]+[<>^]|[ \t]*(?:[\n;]|$))|)"
      R"((stateDiagram)(?:-v2)?\s|(\w+Diagram|\w+-beta|C4\w+|gantt|journey|gitGraph|mindmap|timeline|pie)\s)"};
  std::vector<MermaidBlock> blocks;
  for (const std::string_view text : code_blocks(source)) {
    Scanner in{source, text};
    MermaidBlock block;
    std::string matter, flowchart, state, other;
    in.match(comments);
    if (in.match(front_matter, &matter)) RE2::PartialMatch(matter, title, &block.title);
    in.match(comments);
    block.where = in.where();
    if (!in.match(header, &flowchart, &state, &other)) continue;
    block.kind = flowchart.empty() ? state + other : "flowchart";
    block.body = in.rest();
    blocks.push_back(std::move(block));
  }
  return blocks;
}

std::vector<std::string_view> mermaid_state_lines(const Source& source, std::string_view body) {
  static const RE2 note{R"((?i)note\s+(?:left|right)\s+of\s+[^:\n]*\n)"};
  static const RE2 rest_of_note{R"((?is).*?end note)"};
  static const RE2 unseen{
      R"((?is)%%\{.*?\}%%|accDescr\s*\{[^}]*\}|(?:%%|#|acc(?:Title|Descr)\s*:|(?:direction|classDef|)"
      R"(class|style|click|scale|hide|note)[ \t]+[^-:\s])[^\n]*)"};
  std::vector<std::string_view> lines;
  Scanner in{source, body};
  for (in.skip(" \t\n"); !in.done(); in.skip(" \t\n")) {
    if (const Scanner opening = in; in.match(note)) {
      if (!in.match(rest_of_note)) opening.fail("this note is never closed", "add 'end note'");
    } else if (!in.match(unseen)) {
      const std::string_view line = in.advance(in.rest().find('\n'));
      lines.push_back(line.substr(0, line.find("%%")));
    }
  }
  return lines;
}

}  // namespace

bool is_mermaid(const Source& source) { return !find_mermaid_blocks(source).empty(); }

Diagram read_mermaid(const Source& source) {
  const std::vector<MermaidBlock> blocks = find_mermaid_blocks(source);
  Diagram whole;
  for (const MermaidBlock& block : blocks) {
    if (block.kind != "flowchart" && block.kind != "stateDiagram") {
      whole.warn(block.where, fmt::format("a Mermaid {} cannot be imported", block.kind),
                 "only flowcharts and state diagrams describe a process");
      continue;
    }
    Diagram page = block.kind == "flowchart"
                       ? read_mermaid_flowchart(source, block.body)
                       : read_state_diagram(source, mermaid_state_lines(source, block.body),
                                            StateDialect::mermaid);
    page.name = mermaid_text(block.title);
    add_page(whole, std::move(page));
  }
  if (whole.pages.empty() && !whole.warnings.empty()) throw InputError{whole.warnings.front()};
  return whole;
}

}  // namespace notspot
