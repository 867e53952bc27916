// The languages of diagrams that are written as text. One file may have blocks of each.
#pragma once

#include <string_view>

#include "importers/diagram.h"
#include "importers/source.h"

namespace notspot {

// For each: whether a block is in it, and what adds its diagrams to `whole`, as pages. `block` is a
// part of the source's text. The readers throw InputError.
bool begins_as_dot(std::string_view block);
void add_dot(Diagram& whole, const Source& source, std::string_view block);

bool begins_as_mermaid(std::string_view block);
void add_mermaid(Diagram& whole, const Source& source, std::string_view block);

// Where a fence names the language, @startuml may be left out.
bool holds_plantuml(std::string_view block);
void add_plantuml(Diagram& whole, const Source& source, std::string_view block);

}  // namespace notspot
