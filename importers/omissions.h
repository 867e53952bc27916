// Names what a diagram says and a path cannot express.
#pragma once

#include <string>
#include <vector>

#include "importers/flatten.h"

namespace notspot {

// Adds to the diagram's warnings, and puts them in the order of the file. `names` is by NodeId.
void warn_of_omissions(Diagram& diagram, const FlatGraph& flat,
                       const std::vector<std::string>& names);

// Of those omissions, the kinds that may let a path through which the diagram rules out.
std::vector<std::string> list_unmodelled(const Diagram& diagram,
                                         const std::vector<std::string>& names);

}  // namespace notspot
