// Readable, unique names.
#pragma once

#include <string>
#include <vector>

#include "importers/flatten.h"

namespace notspot {

// Tells apart those that are alike, as "wait" and "wait (2)". The first keeps its name.
std::vector<std::string> made_unique(std::vector<std::string> names);

// By NodeId. The steps' names are unique; the others are for messages.
std::vector<std::string> name_nodes(const Diagram& diagram, const FlatGraph& flat);

}  // namespace notspot
