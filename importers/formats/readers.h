// For each format of diagram: whether a file is in it, and its reader, which throws InputError.
#pragma once

#include "importers/diagram.h"
#include "importers/source.h"

namespace notspot {

bool is_graphwalker(const Source& source);
Diagram read_graphwalker(const Source& source);

bool is_graphml(const Source& source);
Diagram read_graphml(const Source& source);

bool is_bpmn(const Source& source);
Diagram read_bpmn(const Source& source);

bool is_drawio(const Source& source);
Diagram read_drawio(const Source& source);

bool is_scxml(const Source& source);
Diagram read_scxml(const Source& source);

bool is_xstate(const Source& source);
Diagram read_xstate(const Source& source);

// A document whose diagrams are not all in one of the next three languages. Each of these four
// readers takes every diagram of its file.
bool is_markdown(const Source& source);
Diagram read_markdown(const Source& source);

bool is_dot(const Source& source);
Diagram read_dot(const Source& source);

bool is_mermaid(const Source& source);
Diagram read_mermaid(const Source& source);

bool is_plantuml(const Source& source);
Diagram read_plantuml(const Source& source);

bool is_edge_list(const Source& source);
Diagram read_edge_list(const Source& source);

}  // namespace notspot
