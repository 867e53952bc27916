// The kinds of diagram in Mermaid and PlantUML. Every view is a part of the source's text, and
// every function throws InputError.
#pragma once

#include <string_view>
#include <vector>

#include "importers/diagram.h"
#include "importers/source.h"

namespace notspot {

// What follows the word "flowchart" and its direction.
Diagram read_mermaid_flowchart(const Source& source, std::string_view body);

enum class StateDialect { mermaid, plantuml };

// Each of these takes the lines that are left once comments, notes and styles are gone.
Diagram read_state_diagram(const Source& source, const std::vector<std::string_view>& lines,
                           StateDialect dialect);
Diagram read_plantuml_activity(const Source& source, const std::vector<std::string_view>& lines);
// The older syntax, which begins with "(*) -->".
Diagram read_plantuml_arrows(const Source& source, const std::vector<std::string_view>& lines);

// For PlantUML, whose language is too large to refuse what is not known.
void warn_of_unknown_line(Diagram& diagram, const Location& where, std::string_view line);

}  // namespace notspot
