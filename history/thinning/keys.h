// Numbers that stand for the ids of readings, commands and transactions.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "history/event.h"

namespace notspot::thinning {

// Ids that the ledger could take for the same have the same key. Others rarely do, which costs
// memory and changes no result. Ids that count up have keys that count up.
using Key = std::uint64_t;

std::optional<Key> key_of(const Event& event);

// Takes room only for each stretch of consecutive keys.
class KeySet {
 public:
  void add(std::vector<Key> keys);
  bool contains(Key key) const;

 private:
  struct Stretch {
    Key first = 0;
    Key last = 0;
  };
  std::vector<Stretch> stretches_;
};

}  // namespace notspot::thinning
