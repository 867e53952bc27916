#include "controller/rules/values.h"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>

namespace notspot {

std::string number_key(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  const std::size_t point = std::min(text.find('.'), text.size());
  std::string_view whole = text.substr(0, point);
  std::string_view fraction = text.substr(std::min(point + 1, text.size()));
  const auto is_digit = [](char c) { return c >= '0' && c <= '9'; };
  if (whole.size() + fraction.size() == 0 || !std::ranges::all_of(whole, is_digit) ||
      !std::ranges::all_of(fraction, is_digit))
    return {};

  while (whole.starts_with('0')) whole.remove_prefix(1);
  while (fraction.ends_with('0')) fraction.remove_suffix(1);
  // With the length in front, a longer whole part sorts after a shorter one.
  std::string digits = fmt::format("{:010}{}{}", whole.size(), whole, fraction);
  if (!negative || whole.size() + fraction.size() == 0) return "p" + digits;
  for (char& digit : digits) digit = static_cast<char>('9' - digit + '0');
  return "n" + digits + "~";  // The last byte puts -1 after -1.5.
}

std::optional<std::string_view> Value::key(Lane lane) const {
  if (number.empty() != (lane == other_text)) return std::nullopt;
  if (!has_text && lane != numbers_by_value) return std::nullopt;
  return lane == numbers_by_value ? std::string_view{number} : text;
}

const Value* ValuePool::intern(std::string_view text) {
  const auto [entry, is_new] = values_.try_emplace(std::string{text});
  if (is_new) entry->second = {entry->first, number_key(text)};
  return &entry->second;
}

const Value* ValuePool::number(std::string_view key) {
  const auto [entry, is_new] = numbers_.try_emplace(std::string{key});
  if (is_new) entry->second = {.number = entry->first, .has_text = false};
  return &entry->second;
}

Comparison mirrored(Comparison comparison) {
  switch (comparison) {
    case Comparison::less: return Comparison::greater;
    case Comparison::at_most: return Comparison::at_least;
    case Comparison::at_least: return Comparison::at_most;
    case Comparison::greater: return Comparison::less;
    default: return comparison;
  }
}

void ValueSet::add(const Value& value) {
  for (const Lane lane : all_lanes)
    if (const auto key = value.key(lane); key && ++lanes_[lane][*key] == 1)
      changes_.emplace_back(lane, *key);
}

void ValueSet::remove(const Value& value) {
  for (const Lane lane : all_lanes) {
    const auto key = value.key(lane);
    if (!key || --lanes_[lane].at(*key) > 0) continue;
    lanes_[lane].erase(*key);
    changes_.emplace_back(lane, *key);
  }
}

std::optional<std::string_view> ValueSet::lowest(Lane lane) const {
  if (lanes_[lane].empty()) return std::nullopt;
  return lanes_[lane].begin()->first;
}

std::optional<std::string_view> ValueSet::highest(Lane lane) const {
  if (lanes_[lane].empty()) return std::nullopt;
  return lanes_[lane].rbegin()->first;
}

bool ValueSet::lane_satisfies(std::optional<std::string_view> left, Comparison comparison,
                              Lane lane) const {
  const auto& keys = lanes_[lane];
  if (!left || keys.empty()) return false;
  switch (comparison) {
    case Comparison::less: return *left < keys.rbegin()->first;
    case Comparison::at_most: return *left <= keys.rbegin()->first;
    case Comparison::equal: return keys.contains(*left);
    case Comparison::unequal: return keys.size() > 1 || *left != keys.begin()->first;
    case Comparison::at_least: return *left >= keys.begin()->first;
    case Comparison::greater: return *left > keys.begin()->first;
  }
  return false;
}

bool ValueSet::satisfies(const Value& left, Comparison comparison) const {
  return std::ranges::any_of(comparable_lanes, [&](const auto& lanes) {
    return lane_satisfies(left.key(lanes.first), comparison, lanes.second);
  });
}

bool ValueSet::satisfies(const ValueSet& left, Comparison comparison) const {
  assert(comparison != Comparison::equal);
  return std::ranges::any_of(comparable_lanes, [&](const auto& lanes) {
    return lane_satisfies(left.lowest(lanes.first), comparison, lanes.second) ||
           lane_satisfies(left.highest(lanes.first), comparison, lanes.second);
  });
}

}  // namespace notspot
