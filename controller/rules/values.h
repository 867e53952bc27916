// The values that rules compare.
//
// Two values compare as numbers when both are numbers and otherwise as text, which is no single
// order: 9 < 10, 10 < "1a" and "1a" < 9. So values are sorted in three lanes, each of which is an
// order of byte strings, and a comparison is made lane against lane.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "controller/rules/rule.h"

namespace notspot {

// Bytes that sort as the number does, exactly and at any length. Empty unless `text` is a decimal
// number: digits, perhaps with a sign and a point.
std::string number_key(std::string_view text);

enum Lane : std::size_t { numbers_by_value, numbers_as_text, other_text };
inline constexpr std::array<Lane, 3> all_lanes{numbers_by_value, numbers_as_text, other_text};

// The lanes whose keys are compared with each other.
inline constexpr std::array<std::pair<Lane, Lane>, 4> comparable_lanes{{
    {numbers_by_value, numbers_by_value},
    {numbers_as_text, other_text},
    {other_text, numbers_as_text},
    {other_text, other_text},
}};

struct Value {
  std::string_view text;
  std::string number;  // Its number_key.
  // A count, a minimum or a maximum has no text, and so compares only with numbers.
  bool has_text = true;

  // Nothing where the value is not in that lane.
  std::optional<std::string_view> key(Lane lane) const;
};

// Holds each text once. Values and their keys last as long as the pool.
class ValuePool {
 public:
  const Value* intern(std::string_view text);
  // One without text, from its number_key.
  const Value* number(std::string_view key);
  const Value* count(std::size_t count) { return number(number_key(std::to_string(count))); }

 private:
  std::unordered_map<std::string, Value> values_;
  std::unordered_map<std::string, Value> numbers_;
};

// The same comparison with its sides exchanged.
Comparison mirrored(Comparison comparison);

// Values, each as often as it was added.
class ValueSet {
 public:
  using Key = std::pair<Lane, std::string_view>;

  void add(const Value& value);
  void remove(const Value& value);

  bool contains(const Key& key) const { return lanes_[key.first].contains(key.second); }
  std::optional<std::string_view> lowest(Lane lane) const;
  std::optional<std::string_view> highest(Lane lane) const;

  // Whether `left OP member` holds for some member.
  bool satisfies(const Value& left, Comparison comparison) const;
  // The same for some member of `left`. Not for `equal`, which the extremes do not decide.
  bool satisfies(const ValueSet& left, Comparison comparison) const;

  // The keys that came or went since the last call of forget_changes.
  const std::vector<Key>& changes() const { return changes_; }
  void forget_changes() { changes_.clear(); }

 private:
  bool lane_satisfies(std::optional<std::string_view> left, Comparison comparison, Lane lane) const;

  std::array<std::map<std::string_view, std::size_t>, all_lanes.size()> lanes_;
  std::vector<Key> changes_;
};

}  // namespace notspot
