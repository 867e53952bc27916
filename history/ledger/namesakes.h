// Which readings, or commands, a copy could be of by its id and its value alone.
#pragma once

#include <limits>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "history/index.h"

namespace notspot::ledger {

// Sorts entries into families, whose members no id or value tells apart, and gives each copy its
// family. Most families have one member.
class Namesakes {
 public:
  static constexpr std::size_t no_family = std::numeric_limits<std::size_t>::max();

  Namesakes(std::span<const Event> events, std::span<const Reading> entries,
            std::span<const EventId> copies);

  std::size_t families() const { return starts_.size() - 1; }
  // Positions among the entries, in the order made.
  std::span<const std::size_t> members(std::size_t family) const {
    return std::span{members_}.subspan(starts_[family], starts_[family + 1] - starts_[family]);
  }
  std::size_t family_of_copy(std::size_t copy) const { return of_copy_[copy]; }
  // Whether the copy has a value that no entry of its id can have had.
  bool has_strange_value(std::size_t copy) const { return strange_.contains(copy); }

 private:
  std::size_t sort_by_id();
  std::size_t divide_by_value(std::size_t families);

  std::span<const Event> events_;
  std::span<const Reading> entries_;
  std::span<const EventId> copies_;
  std::vector<std::size_t> of_entry_;
  std::vector<std::size_t> of_copy_;
  std::vector<std::size_t> starts_;  // By family, in members_; then the end.
  std::vector<std::size_t> members_;
  std::unordered_set<std::size_t> strange_;
  bool reused_ = false;
};

}  // namespace notspot::ledger
