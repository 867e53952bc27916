#include "controller/rules/column.h"

#include <cassert>

#include "model/text.h"

namespace notspot {
namespace {

void take_step(std::span<const Tree> siblings, const PathStep& step,
               std::vector<const Tree*>& reached) {
  std::size_t position = 0;
  for (const Tree& node : siblings)
    if (node.label == step.label && (step.index == 0 || ++position == step.index))
      reached.push_back(&node);
}

std::vector<const Tree*> nodes_at(const TreePath& path, const Tree& root) {
  std::vector<const Tree*> nodes;
  take_step({&root, 1}, path.front(), nodes);
  for (std::size_t i = 1; i < path.size() && !nodes.empty(); ++i) {
    std::vector<const Tree*> reached;
    for (const Tree* node : nodes) take_step(node->children, path[i], reached);
    nodes = std::move(reached);
  }
  return nodes;
}

}  // namespace

void Column::append(const Tree& tree, ValuePool& pool) {
  const auto position = static_cast<std::uint32_t>(rows_.size());
  Row& row = rows_.emplace_back();
  for (const Tree* node : nodes_at(path_, tree)) {
    row.found = true;
    if (node->children.empty()) row.values.push_back(pool.intern(trimmed(node->text)));
  }
  if (!indexed_) return;
  for (const Value* value : row.values)
    for (const Lane lane : all_lanes)
      if (const auto key = value->key(lane)) index_[lane][*key].push_back(position);
}

void Column::truncate(std::size_t trees) {
  for (; rows_.size() > trees; rows_.pop_back()) {
    if (!indexed_) continue;
    for (const Value* value : rows_.back().values)
      for (const Lane lane : all_lanes)
        if (const auto key = value->key(lane)) index_[lane].at(*key).pop_back();
  }
}

void Column::for_each_tree(Lane lane, std::optional<std::string_view> low,
                           std::optional<std::string_view> high,
                           const std::function<void(std::size_t)>& visit) const {
  assert(indexed_);
  const auto& keys = index_[lane];
  for (auto entry = low ? keys.lower_bound(*low) : keys.begin();
       entry != keys.end() && (!high || entry->first <= *high); ++entry)
    for (const std::uint32_t tree : entry->second) visit(tree);
}

}  // namespace notspot
