#include "importers/formats.h"

#include <vector>

#include "base/text/pasted_text.h"
#include "base/text/text.h"
#include "importers/formats/readers.h"
#include "importers/ttcn/modules.h"

namespace notspot {
namespace {

// The first that recognises a file reads it, so the least particular come last.
const std::vector<ImportFormat> import_formats{
    {"ttcn3", "TTCN-3", is_ttcn3, nullptr},
    {"xstate", "XState JSON", is_xstate, read_xstate},
    {"graphwalker", "GraphWalker JSON", is_graphwalker, read_graphwalker},
    {"graphml", "GraphML", is_graphml, read_graphml},
    {"bpmn", "BPMN 2.0", is_bpmn, read_bpmn},
    {"drawio", "draw.io", is_drawio, read_drawio},
    {"scxml", "SCXML", is_scxml, read_scxml},
    {"markdown", "Markdown", is_markdown, read_markdown},
    {"dot", "DOT", is_dot, read_dot},
    {"mermaid", "Mermaid", is_mermaid, read_mermaid},
    {"plantuml", "PlantUML", is_plantuml, read_plantuml},
    {"csv", "a CSV edge list", is_edge_list, read_edge_list},
};

}  // namespace

const ImportFormat& format_of(const Source& source) {
  if (trimmed(source.text()).empty()) throw InputError{{source.file()}, "the file is empty"};
  std::vector<std::string> names;
  for (const ImportFormat& format : import_formats) {
    if (format.recognises(source)) return format;
    names.emplace_back(format.name);
  }
  throw InputError{source.at(0), "this is in no format that can be imported",
                   hint_for_pasted_text(
                       source.text(), 0,
                       "the formats are " + joined(names) + " with the columns 'from' and 'to'")};
}

}  // namespace notspot
