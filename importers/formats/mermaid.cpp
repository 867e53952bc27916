// Reads a Mermaid diagram by its kind.
#include <fmt/core.h>

#include "base/text/patterns.h"
#include "importers/formats/markup.h"
#include "importers/formats/scanner.h"
#include "importers/formats/text_diagrams.h"
#include "importers/formats/text_languages.h"

namespace notspot {
namespace {

struct MermaidBlock {
  std::string kind;
  std::string title;
  std::string_view whole;  // From its kind on.
  std::string_view body;
};

std::optional<MermaidBlock> mermaid_in(std::string_view text) {
  static const RE2 comments{R"((?s)(?:\s|%%\{.*?\}%%|%%[^\n]*)*)"};
  static const RE2 front_matter{R"((?s)---[ \t]*(\n.*?)\n\s*---[ \t]*\n)"};
  static const RE2 title{R"(\n[ \t]*title: *(.*))"};
  static const RE2 header{
      R"((flowchart|graph)(?:-elk)?(?:[ \t]+(?:TB|TD|BT|RL|LR|BR|v)\b|[ \t]+[<>^]|[ \t]*(?:[\n;]|$))|)"
      R"((stateDiagram)(?:-v2)?\s|(\w+Diagram|\w+-beta|C4\w+|gantt|journey|gitGraph|mindmap|timeline|pie)\s)"};
  re2::StringPiece rest = piece_of(text);
  MermaidBlock block;
  std::string matter, flowchart, state, other;
  RE2::Consume(&rest, comments);
  if (RE2::Consume(&rest, front_matter, &matter)) RE2::PartialMatch(matter, title, &block.title);
  RE2::Consume(&rest, comments);
  block.whole = text.substr(text.size() - rest.size());
  if (!RE2::Consume(&rest, header, &flowchart, &state, &other)) return std::nullopt;
  block.kind = flowchart.empty() ? state + other : "flowchart";
  block.body = text.substr(text.size() - rest.size());
  return block;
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

bool begins_as_mermaid(std::string_view block) { return mermaid_in(block).has_value(); }

void add_mermaid(Diagram& whole, const Source& source, std::string_view block) {
  const auto [kind, title, text, body] = mermaid_in(block).value();
  if (kind != "flowchart" && kind != "stateDiagram") {
    return whole.warn(Scanner{source, text}.where(),
                      fmt::format("a Mermaid {} cannot be imported", kind),
                      "only flowcharts and state diagrams describe a process");
  }
  Diagram page = kind == "flowchart" ? read_mermaid_flowchart(source, body)
                                     : read_state_diagram(source, mermaid_state_lines(source, body),
                                                          StateDialect::mermaid);
  page.name = mermaid_text(title);
  add_page(whole, std::move(page));
}

}  // namespace notspot
