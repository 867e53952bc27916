// Trees as XML: any one root element around them.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "base/diagnostic.h"
#include "base/formats/tree.h"

namespace notspot {

// Finding a place takes a pass over the file, so it is left until an error needs it.
using TreeVisitor = std::function<void(const Tree& tree, const std::function<Location()>& where)>;

// Visits the trees in file order. Throws InputError, also for a tree whose label is not `label`.
void read_trees(const std::filesystem::path& file, std::string_view label,
                const TreeVisitor& visit);

// On one line. Characters that XML cannot hold become U+FFFD.
std::string tree_xml(const Tree& tree);

}  // namespace notspot
