#include "history/thinning/keys.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "history/json_text.h"

namespace notspot::thinning {
namespace {

struct Naming {
  std::string_view kind;
  char family = 0;
  std::string_view owner;  // The field that names the device. Empty for the event's own.
  std::string_view id;
};

constexpr std::array<Naming, 5> namings{{{events::produced, 'r', "", "id"},
                                         {events::stored, 'r', "source", "id"},
                                         {events::command_sent, 'c', "to", "id"},
                                         {events::command_received, 'c', "", "id"},
                                         {events::txn_step, 't', "source", "txn"}}};

// Any spelling of a whole number is that number. Of a text, the digits at its end are.
std::pair<std::string, Key> stem_and_number(std::string_view id) {
  constexpr std::size_t most_digits = 15;
  // The parser takes time, and would make no other number of plain digits.
  const bool plain = id.size() <= most_digits && !id.starts_with('0') &&
                     id.find_first_not_of("0123456789") == std::string_view::npos && !id.empty();
  std::string stem = plain ? std::string{id} : canonical_value(id);
  const char* const end = stem.data() + stem.size();
  double value = -1;
  if (std::from_chars(stem.data(), end, value).ptr == end && value >= 0 && value < 0x1p53 &&
      value == std::floor(value))
    return {"", static_cast<Key>(value)};
  const std::size_t digits =
      std::min(stem.size() - (stem.find_last_not_of("0123456789") + 1), most_digits);
  Key number = 0;
  std::from_chars(end - digits, end, number);
  stem.resize(stem.size() - digits);
  return {std::move(stem), number};
}

}  // namespace

std::optional<Key> key_of(const Event& event) {
  const auto* naming = std::ranges::find(namings, event.kind, &Naming::kind);
  if (naming == namings.end()) return std::nullopt;
  const std::string_view owner =
      naming->owner.empty() ? event.device : event.field(naming->owner).value_or("");
  const auto [stem, number] = stem_and_number(event.field(naming->id).value_or(""));
  return std::hash<std::string>{}(fmt::format("{}{} {}", naming->family, owner, stem)) + number;
}

void KeySet::add(std::vector<Key> keys) {
  std::ranges::sort(keys);
  const auto known = std::ssize(stretches_);
  for (const Key key : keys) stretches_.push_back({key, key});
  std::ranges::inplace_merge(stretches_, stretches_.begin() + known, {}, &Stretch::first);
  std::size_t kept = 0;
  for (const Stretch& next : stretches_) {
    Stretch& last = stretches_[kept - (kept > 0 ? 1 : 0)];
    if (kept > 0 && (next.first <= last.last || next.first - 1 == last.last))
      last.last = std::max(last.last, next.last);
    else
      stretches_[kept++] = next;
  }
  stretches_.resize(kept);
}

bool KeySet::contains(Key key) const {
  const auto next = std::ranges::upper_bound(stretches_, key, {}, &Stretch::first);
  return next != stretches_.begin() && key <= next[-1].last;
}

}  // namespace notspot::thinning
