#include "controller/rules/paths.h"

#include <span>
#include <unordered_set>

namespace notspot {
namespace {

using Nodes = std::vector<const Tree*>;

void take_step(std::span<const Tree> siblings, const PathStep& step, Nodes& reached) {
  const std::size_t first = reached.size();
  for (const Tree& node : siblings)
    if (has_label(node, step)) reached.push_back(&node);
  if (step.index == 0) return;
  const bool present = step.index <= reached.size() - first;
  if (present)
    reached[first] = reached[step.from_last ? reached.size() - step.index : first + step.index - 1];
  reached.resize(first + (present ? 1 : 0));
}

// The nodes and all below them, each once even where one lies below another.
Nodes with_descendants(Nodes nodes) {
  std::unordered_set<const Tree*> seen{nodes.begin(), nodes.end()};
  for (std::size_t i = 0; i < nodes.size(); ++i)
    for (const Tree& child : nodes[i]->children)
      if (!child.children.empty() && seen.insert(&child).second) nodes.push_back(&child);
  return nodes;
}

}  // namespace

std::vector<const Tree*> nodes_at(const TreePath& path, const Tree& root) {
  Nodes nodes;
  take_step({&root, 1}, path.front(), nodes);
  if (path.front().any_depth)
    for (const Tree* node : with_descendants({&root})) take_step(node->children, path[0], nodes);
  for (std::size_t i = 1; i < path.size() && !nodes.empty(); ++i) {
    if (path[i].any_depth) nodes = with_descendants(std::move(nodes));
    Nodes reached;
    for (const Tree* node : nodes) take_step(node->children, path[i], reached);
    nodes = std::move(reached);
  }
  return nodes;
}

}  // namespace notspot
