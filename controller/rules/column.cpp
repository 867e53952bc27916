#include "controller/rules/column.h"

#include <cassert>

#include "base/text/text.h"
#include "controller/rules/paths.h"

namespace notspot {
namespace {

void keep_extreme(std::vector<const Value*>& values, std::size_t first, Aggregate aggregate,
                  ValuePool& pool) {
  const Value* best = nullptr;
  for (const Value* value : std::span{values}.subspan(first)) {
    if (value->number.empty()) continue;
    if (!best || (value->number < best->number) == (aggregate == Aggregate::min)) best = value;
  }
  values.resize(first);
  if (best) values.push_back(pool.number(best->number));
}

}  // namespace

void Column::append(const Tree& tree, ValuePool& pool) {
  const std::vector<const Tree*> nodes = nodes_at(path_, tree);
  const std::size_t first = values_.size();
  if (aggregate_ == Aggregate::count) {
    values_.push_back(pool.count(nodes.size()));
  } else {
    for (const Tree* node : nodes)
      if (node->children.empty()) values_.push_back(pool.intern(trimmed(node->text)));
    if (aggregate_ != Aggregate::none) keep_extreme(values_, first, aggregate_, pool);
  }
  const auto position = static_cast<std::uint32_t>(rows_.size());
  rows_.push_back({first, static_cast<std::uint32_t>(values_.size() - first),
                   static_cast<std::uint32_t>(nodes.size())});
  if (!indexed_) return;
  for (const Value* value : values(position))
    for (const Lane lane : all_lanes)
      if (const auto key = value->key(lane)) index_[lane][*key].push_back(position);
}

void Column::truncate(std::size_t trees) {
  for (; rows_.size() > trees; rows_.pop_back()) {
    for (const Value* value : values(rows_.size() - 1))
      for (const Lane lane : all_lanes)
        if (const auto key = value->key(lane); key && indexed_) index_[lane].at(*key).pop_back();
    values_.resize(rows_.back().first_value);
  }
}

void Column::for_each_tree(Lane lane, std::optional<std::string_view> low,
                           std::optional<std::string_view> high, std::size_t below,
                           const std::function<void(std::size_t)>& visit) const {
  assert(indexed_);
  const auto& keys = index_[lane];
  for (auto entry = low ? keys.lower_bound(*low) : keys.begin();
       entry != keys.end() && (!high || entry->first <= *high); ++entry)
    for (const std::uint32_t tree : entry->second) {
      if (tree >= below) break;
      visit(tree);
    }
}

}  // namespace notspot
