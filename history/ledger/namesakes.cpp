#include "history/ledger/namesakes.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "history/json_text.h"

namespace notspot::ledger {
namespace {

const Field& id_field(const Event& event) {
  return *std::ranges::find(event.fields, "id", &Field::name);
}

// Finds an id that is spelt in another way, such as 1e3 for 1000. One of the two must be a JSON
// number, since the texts "1.1" and "1.10" may well be two ids.
class Spellings {
 public:
  void add(const Field& id, std::size_t family) {
    (id.is_text ? texts_ : numbers_).emplace(canonical_value(id.value), family);
  }

  std::size_t find(const Field& id) const {
    const std::string value = canonical_value(id.value);
    if (const auto found = numbers_.find(value); found != numbers_.end()) return found->second;
    const auto found = id.is_text ? texts_.end() : texts_.find(value);
    return found == texts_.end() ? Namesakes::no_family : found->second;
  }

 private:
  std::unordered_map<std::string, std::size_t> numbers_;
  std::unordered_map<std::string, std::size_t> texts_;
};

// Of the entries with one id.
struct Values {
  std::unordered_map<std::string, std::size_t> families;
  bool all_made_with_one = true;
  bool all_copied_with_one = true;  // With one of these.

  bool divide() const { return all_made_with_one && all_copied_with_one; }
};

}  // namespace

Namesakes::Namesakes(std::span<const Event> events, std::span<const Reading> entries,
                     std::span<const EventId> copies)
    : events_{events}, entries_{entries}, copies_{copies}, of_entry_(entries.size(), no_family) {
  std::size_t count = sort_by_id();
  if (reused_) count = divide_by_value(count);

  starts_.resize(count + 1);
  for (const std::size_t family : of_entry_)
    if (family != no_family) ++starts_[family];
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  members_.resize(starts_.back());
  for (std::size_t i = of_entry_.size(); i-- > 0;)
    if (of_entry_[i] != no_family) members_[--starts_[of_entry_[i]]] = i;
}

std::size_t Namesakes::sort_by_id() {
  std::unordered_map<std::string_view, std::size_t> by_id(entries_.size());
  for (std::size_t i = 0; i < entries_.size(); ++i) {
    if (entries_[i].only_due) continue;
    const auto [found, is_new] =
        by_id.try_emplace(identifier(events_[entries_[i].made.event], "id"), by_id.size());
    of_entry_[i] = found->second;
    reused_ = reused_ || !is_new;
  }

  std::optional<Spellings> spellings;
  of_copy_.reserve(copies_.size());
  for (const EventId copy : copies_) {
    if (const auto found = by_id.find(identifier(events_[copy], "id")); found != by_id.end()) {
      of_copy_.push_back(found->second);
      continue;
    }
    if (!spellings) {
      spellings.emplace();
      for (std::size_t i = 0; i < entries_.size(); ++i)
        if (of_entry_[i] != no_family)
          spellings->add(id_field(events_[entries_[i].made.event]), of_entry_[i]);
    }
    of_copy_.push_back(spellings->find(id_field(events_[copy])));
  }
  return by_id.size();
}

// Values tell namesakes apart only where every entry and every copy of that id has one that fits.
std::size_t Namesakes::divide_by_value(std::size_t families) {
  std::vector<std::size_t> sizes(families);
  for (const std::size_t family : of_entry_)
    if (family != no_family) ++sizes[family];
  const auto is_shared = [&](std::size_t family) {
    return family != no_family && sizes[family] > 1;
  };

  std::unordered_map<std::size_t, Values> by_id;
  std::vector<std::size_t> finer_of_entry(of_entry_.size());
  for (std::size_t i = 0; i < of_entry_.size(); ++i) {
    if (!is_shared(of_entry_[i])) continue;
    Values& values = by_id[of_entry_[i]];
    if (const auto value = events_[entries_[i].made.event].field("value")) {
      const auto [found, is_new] = values.families.try_emplace(canonical_value(*value), families);
      finer_of_entry[i] = found->second;
      if (is_new) ++families;
    } else {
      values.all_made_with_one = false;
    }
  }

  std::vector<std::size_t> finer_of_copy(of_copy_.size());
  for (std::size_t i = 0; i < of_copy_.size(); ++i) {
    if (!is_shared(of_copy_[i])) continue;
    Values& values = by_id[of_copy_[i]];
    const auto value = events_[copies_[i]].field("value");
    const auto found =
        value ? values.families.find(canonical_value(*value)) : values.families.end();
    if (found != values.families.end()) {
      finer_of_copy[i] = found->second;
      continue;
    }
    values.all_copied_with_one = false;
    if (value && values.all_made_with_one) strange_.insert(i);
  }

  const auto refine = [&](std::vector<std::size_t>& of, const std::vector<std::size_t>& finer) {
    for (std::size_t i = 0; i < of.size(); ++i)
      if (is_shared(of[i]) && by_id[of[i]].divide()) of[i] = finer[i];
  };
  refine(of_entry_, finer_of_entry);
  refine(of_copy_, finer_of_copy);
  return families;
}

}  // namespace notspot::ledger
