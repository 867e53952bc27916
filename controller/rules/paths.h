#pragma once

#include <vector>

#include "base/formats/tree.h"
#include "controller/rules/rule.h"

namespace notspot {

inline bool has_label(const Tree& node, const PathStep& step) {
  return node.label == step.label || step.label == any_label;
}

// Each node that the path finds, once. The path starts above the root.
std::vector<const Tree*> nodes_at(const TreePath& path, const Tree& root);

}  // namespace notspot
