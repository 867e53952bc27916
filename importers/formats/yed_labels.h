// GraphWalker's keywords in the labels of a yEd drawing.
#pragma once

#include "importers/diagram.h"

namespace notspot {

// Splits labels such as "v_Home SHARED:Home" and "e_Buy [stock > 0] / stock--;" into their parts,
// and drops what is BLOCKED. Leaves a drawing alone that does not use GraphWalker's syntax.
void read_graphwalker_labels(Diagram& diagram);

}  // namespace notspot
