// Turns GraphWalker's JavaScript into a scenario's variables, guards and actions.
#pragma once

#include <vector>

#include "importers/diagram.h"
#include "model/guards/expression.h"

namespace notspot {

// Moves what can be translated to the elements' `when` and `set`, and leaves the rest where it was.
// A variable that an untranslated statement may change is of unknown value, so whatever names it
// stays untranslated too: a guard is never evaluated on wrong values.
std::vector<guards::Variable> translate_scripts(Diagram& diagram);

}  // namespace notspot
