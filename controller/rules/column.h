// What one path finds in each tree. The engine keeps these and not the trees.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "base/formats/tree.h"
#include "controller/rules/rule.h"
#include "controller/rules/values.h"

namespace notspot {

class Column {
 public:
  // With an aggregate, a tree has at most that one value.
  Column(TreePath path, Aggregate aggregate) : path_{std::move(path)}, aggregate_{aggregate} {}

  // Allows for_each_tree. Call it before the first tree.
  void keep_index() { indexed_ = true; }

  void append(const Tree& tree, ValuePool& pool);
  void truncate(std::size_t trees);

  // A node with children is found, but has no value.
  std::size_t found(std::size_t tree) const { return rows_[tree].nodes; }
  std::span<const Value* const> values(std::size_t tree) const {
    return std::span{values_}.subspan(rows_[tree].first_value, rows_[tree].values);
  }

  // Visits the trees before `below` that have a key from `low` to `high`, both included. No key
  // is no bound.
  void for_each_tree(Lane lane, std::optional<std::string_view> low,
                     std::optional<std::string_view> high, std::size_t below,
                     const std::function<void(std::size_t)>& visit) const;

 private:
  struct Row {
    std::size_t first_value = 0;
    std::uint32_t values = 0;
    std::uint32_t nodes = 0;
  };

  TreePath path_;
  Aggregate aggregate_;
  std::vector<Row> rows_;
  std::vector<const Value*> values_;
  bool indexed_ = false;
  // Each key's trees, in rising order.
  std::array<std::map<std::string_view, std::vector<std::uint32_t>>, all_lanes.size()> index_;
};

}  // namespace notspot
