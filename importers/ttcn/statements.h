// Turns the body of a testcase, function or altstep into the trees that rules see.
#pragma once

#include <functional>

#include "base/formats/tree.h"
#include "importers/ttcn/syntax.h"

namespace notspot::ttcn {

// "function", "alt-step" or "timer" for a name that is defined as one, such as "f" or "Module.f".
// Otherwise empty.
using LabelOfName = std::function<std::string_view(const std::string& name)>;

// Adds a <statement> for each, or a <block> for a branch. A call is not looked into: it has just
// its <name> and its arguments. Throws InputError for what is no statement.
void add_statements(Tree& parent, const Syntax& block, const LabelOfName& label_of);

// What stands between the commas of a bracket.
std::vector<std::string> items_in(const Syntax& bracket);

}  // namespace notspot::ttcn
