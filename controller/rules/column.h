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

#include "controller/rules/rule.h"
#include "controller/rules/tree.h"
#include "controller/rules/values.h"

namespace notspot {

class Column {
 public:
  explicit Column(TreePath path) : path_{std::move(path)} {}

  // Allows for_each_tree. Call it before the first tree.
  void keep_index() { indexed_ = true; }

  void append(const Tree& tree, ValuePool& pool);
  void truncate(std::size_t trees);

  // A node with children is found, but has no value.
  bool found(std::size_t tree) const { return rows_[tree].found; }
  std::span<const Value* const> values(std::size_t tree) const { return rows_[tree].values; }

  // Visits the trees that have a key from `low` to `high`, both included; no key is no bound.
  void for_each_tree(Lane lane, std::optional<std::string_view> low,
                     std::optional<std::string_view> high,
                     const std::function<void(std::size_t)>& visit) const;

 private:
  struct Row {
    bool found = false;
    std::vector<const Value*> values;
  };

  TreePath path_;
  std::vector<Row> rows_;
  bool indexed_ = false;
  // Each key's trees, in rising order.
  std::array<std::map<std::string_view, std::vector<std::uint32_t>>, all_lanes.size()> index_;
};

}  // namespace notspot
