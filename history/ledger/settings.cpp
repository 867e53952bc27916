#include <algorithm>
#include <iterator>
#include <numeric>
#include <unordered_map>

#include "history/json_text.h"
#include "history/ledger/ledger.h"

namespace notspot::ledger {
namespace {

// One setting of one device: what was asked for, and what it held.
class SettingAccount {
 public:
  SettingAccount(const HistoryIndex& index, const Expectations& expect, const DeviceLog& device)
      : index_{index}, expect_{expect}, device_{device} {}

  void add(std::string_view name, EventId id) {
    const Event& event = index_.events[id];
    // The elements of an unordered_map stay where they are.
    std::vector<std::size_t>& changes_to =
        by_value_[canonical_value(event.field("value").value_or(""))];
    if (event.kind == events::setting_applied) return held_.push_back({{event.t, id}, &changes_to});
    changes_to.push_back(changes_.size());
    changes_.push_back({.name = name,
                        .made = {event.t, id},
                        .deadline = arrival_deadline(index_, expect_, device_, event)});
  }

  const std::vector<SettingChange>& settle() {
    for (std::size_t i = 0; i < changes_.size(); ++i) settle_at(i, changes_[i].made.t);
    find_relapses();
    return changes_;
  }

 private:
  struct Held {
    Moment from;
    const std::vector<std::size_t>* changes_to = nullptr;  // Those that asked for this value.
  };

  // The value of a later change will do as well, since it replaces this one.
  bool satisfies(const Held& held, std::size_t change, Duration t) const {
    const auto later = std::ranges::lower_bound(*held.changes_to, change);
    return later != held.changes_to->end() && changes_[*later].made.t <= t + stamping_error;
  }

  // Judges by what is held at the change's deadline, for which the wait began at `since`.
  void settle_at(std::size_t i, Duration since) {
    SettingChange& change = changes_[i];
    const Duration until = std::min(change.deadline, index_.end);
    const auto next =
        std::ranges::upper_bound(held_, until, {}, [](const Held& held) { return held.from.t; });
    if (next != held_.begin()) change.held = next[-1].from;
    change.standing = next != held_.begin() && satisfies(next[-1], i, until)
                          ? Standing::delivered
                          : standing_if_missing(index_, expect_, device_, since, change.deadline);
  }

  // Past its deadline a change must stay applied. Only a restart earns the device a new wait.
  void find_relapses() {
    std::vector<std::size_t> by_deadline(changes_.size());
    std::iota(by_deadline.begin(), by_deadline.end(), 0);
    std::ranges::stable_sort(by_deadline, {}, [&](std::size_t i) { return changes_[i].deadline; });
    auto next = by_deadline.begin();
    std::optional<std::size_t> binding;
    Duration right_at = Duration::min();
    for (const Held& held : held_) {
      const Duration t = held.from.t;
      for (; next != by_deadline.end() && changes_[*next].deadline < t; ++next)
        binding = std::max(binding.value_or(0), *next);
      if (!binding || satisfies(held, *binding, t)) {
        right_at = t;
        continue;
      }
      SettingChange& change = changes_[*binding];
      if (change.standing != Standing::delivered || t <= change.deadline) continue;
      change.relapse = change.held = held.from;
      if (device_.stops.latest_between(right_at, t)) {
        change.deadline = device_.way().delivery_deadline(t).value_or(Duration::max());
        settle_at(*binding, t);
      } else {
        change.standing = Standing::lost;
      }
    }
  }

  const HistoryIndex& index_;
  const Expectations& expect_;
  const DeviceLog& device_;
  std::vector<SettingChange> changes_;
  std::vector<Held> held_;
  std::unordered_map<std::string, std::vector<std::size_t>> by_value_;
};

}  // namespace

void enter_settings(DeviceLog& device, const HistoryIndex& index, const Expectations& expect) {
  std::map<std::string_view, SettingAccount> accounts;
  for (const EventId id : device.downstream) {
    const Event& event = index.events[id];
    if (event.kind != events::setting_changed && event.kind != events::setting_applied) continue;
    const std::string_view name = event.field("name").value_or("");
    accounts.try_emplace(name, index, expect, device).first->second.add(name, id);
  }
  for (auto& [name, account] : accounts)
    std::ranges::copy(account.settle(), std::back_inserter(device.settings));
}

}  // namespace notspot::ledger
