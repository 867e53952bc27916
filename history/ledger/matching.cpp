#include "history/ledger/matching.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "history/json_text.h"
#include "history/ledger/ledger.h"
#include "history/ledger/namesakes.h"

namespace notspot::ledger {
namespace {

using namespace std::chrono_literals;

constexpr std::size_t nobody = Namesakes::no_family;
// How far a copy may precede a later namesake, and yet be of it.
constexpr Duration line_jitter = 250ms;
// A copy this soon after its namesake was made looks live.
constexpr Duration live_delay = 1s;
// For so long after a return or a restart, a backlog may be expected.
constexpr Duration flush_time = 10s;
// In this time a copy is acknowledged, and the next of a backlog follows.
constexpr Duration exchange_time = 5s;

// How far the copies so far have come through a family of several. All only grow.
struct Progress {
  std::size_t made = 0;     // The members before this had been made.
  std::size_t open = 0;     // Those before this can have no further copy.
  std::size_t live = 0;     // Those before this can have no live one.
  std::size_t reached = 0;  // Those from this on can have had no copy yet.
  std::size_t doubted = 0;
};

// A copy that several members of its family may claim.
struct Disputed {
  std::size_t copy = 0;
  std::size_t last = 0;  // The latest of them.
};

class Matcher {
 public:
  Matcher(std::span<Reading> entries, const Matching& matching)
      : entries_{entries},
        matching_{matching},
        device_{matching.device},
        namesakes_{matching.index.events, entries, matching.copies},
        owners_(matching.copies.size(), nobody) {}

  Surplus match() {
    for (std::size_t copy = 0; copy < owners_.size(); ++copy) narrow(copy);
    for (const auto& [family, copies] : disputed_) share_out(namesakes_.members(family), copies);
    for (std::size_t copy = 0; copy < owners_.size(); ++copy)
      if (owners_[copy] != nobody) credit(copy);
    return std::move(surplus_);
  }

 private:
  using Members = std::span<const std::size_t>;

  const Event& event_of(std::size_t copy) const {
    return matching_.index.events[matching_.copies[copy]];
  }
  Moment moment_of(std::size_t copy) const { return {event_of(copy).t, matching_.copies[copy]}; }

  bool can_precede(Duration t, const Reading& entry, Duration error) const {
    if (entry.made.t <= t) return true;
    return entry.made.t - t <= error &&
           device_.stops.begun_by(entry.made.t) == device_.stops.begun_by(t);
  }

  // Gives the copy to its one possible owner, or notes the dispute.
  void narrow(std::size_t copy) {
    const std::size_t family = namesakes_.family_of_copy(copy);
    if (family == Namesakes::no_family) return surplus_.unasked.push_back(moment_of(copy));
    const Members members = namesakes_.members(family);
    const Duration t = event_of(copy).t;
    if (!can_precede(t, entries_[members[0]], stamping_error)) {
      Reading& first = entries_[owners_[copy] = members[0]];
      first.doubt = Doubt::stale;
      first.arrived_from = std::min(first.arrived_from, t);
      return;
    }
    if (members.size() == 1) {
      if (!is_own_word(copy, entries_[members[0]])) give(copy, members[0]);
      return;
    }

    Progress& at = progress_[family];
    while (at.made < members.size() &&
           (at.made == 0 || can_precede(t, entries_[members[at.made]], line_jitter)))
      ++at.made;
    const std::size_t last = at.made - 1;
    if (is_own_word(copy, entries_[members[last]])) return;
    while (at.open < last && is_closed(entries_[members[at.open]], t)) ++at.open;
    if (at.open == last || is_live_copy(copy, members, at))
      give(copy, members[last]);
    else
      dispute(copy, family, at);
    at.reached = at.made;
  }

  // The device says that it got there, and can have heard no such thing.
  bool is_own_word(std::size_t copy, Reading& entry) const {
    const Event& event = event_of(copy);
    if (event.device != device_.name || matching_.collected ||
        matching_.index.events[entry.made.event].device != device_.name ||
        !is_cut_off(device_, entry.made.t, event.t))
      return false;
    if (entry.doubt == Doubt::none) entry.doubt = Doubt::own_word;
    return true;
  }

  void give(std::size_t copy, std::size_t owner) {
    Reading& entry = entries_[owners_[copy] = owner];
    entry.arrived_from = std::min(entry.arrived_from, event_of(copy).t);
    if (entry.doubt != Doubt::stale)
      entry.arrived_by = std::min(entry.arrived_by, event_of(copy).t);
    newest_arrived_ = std::max(newest_arrived_, entry.made.t);
  }

  void dispute(std::size_t copy, std::size_t family, Progress& at) {
    const Members members = namesakes_.members(family);
    for (at.doubted = std::max(at.doubted, at.open); at.doubted < at.made; ++at.doubted) {
      Reading& entry = entries_[members[at.doubted]];
      if (entry.arrived_from != Duration::max()) continue;
      entry.arrived_from = event_of(copy).t;
      entry.doubt = Doubt::namesake;
    }
    if (at.open < at.reached) surplus_.possible_repeats.push_back(moment_of(copy));
    disputed_[family].push_back({copy, at.made - 1});
  }

  // Software that must not repeat itself may still do so where an acknowledgement went missing.
  // That is ruled out once it had time to come, or something that was made after it has arrived.
  bool is_closed(const Reading& entry, Duration t) const {
    if (matching_.repeats_allowed || matching_.collected || entry.arrived_by == Duration::max())
      return false;
    const Duration acknowledged = entry.arrived_by + exchange_time;
    return newest_arrived_ > entry.arrived_by ||
           (acknowledged <= t && device_.way().up_between(entry.arrived_by, acknowledged) &&
            !device_.stops.latest_between(entry.arrived_by, acknowledged));
  }

  // Finds the copies that come on the heels of a namesake. Several on the heels of one are a
  // backlog.
  void find_live_looking() {
    live_looking_.resize(owners_.size());
    std::unordered_map<std::size_t, std::size_t> first_follower;
    for (std::size_t copy = 0; copy < owners_.size(); ++copy) {
      const std::size_t family = namesakes_.family_of_copy(copy);
      if (family == Namesakes::no_family) continue;
      const Members members = namesakes_.members(family);
      const Duration t = event_of(copy).t;
      const auto next = std::ranges::upper_bound(members, t + line_jitter, {},
                                                 [&](std::size_t i) { return entries_[i].made.t; });
      if (next == members.begin() || t - entries_[next[-1]].made.t > live_delay) continue;
      const auto [follower, is_first] = first_follower.try_emplace(next[-1], copy);
      live_looking_[follower->second] = is_first;
    }
  }

  // A copy on the heels of the latest namesake, on a calm link with no backlog in sight, is not of
  // one that an outage or a restart left behind, nor of one whose deadline is past.
  bool is_live_copy(std::size_t copy, Members members, Progress& at) {
    const Duration t = event_of(copy).t;
    if (live_looking_.empty()) find_live_looking();
    if (matching_.collected || !live_looking_[copy]) return false;
    for (const std::size_t other : {copy - 1, copy + 1})
      if (other < owners_.size() && std::chrono::abs(event_of(other).t - t) <= exchange_time &&
          !live_looking_[other])
        return false;
    Duration calm_since = Duration::min();
    if (const Outage* outage = device_.link.latest_outage(t)) calm_since = outage->end;
    if (const Stop* stop = device_.stops.latest(t)) calm_since = std::max(calm_since, stop->end);
    if (calm_since > t - flush_time) return false;

    for (at.live = std::max(at.live, at.open); at.live + 1 < at.made; ++at.live) {
      const Reading& entry = entries_[members[at.live]];
      const bool may_repeat = matching_.repeats_allowed && at.live < at.reached;
      if (entry.deadline >= t && (entry.made.t >= calm_since || may_repeat)) return false;
    }
    return true;
  }

  bool is_owed(const Reading& entry) const {
    return !entry.excusable &&
           (entry.made_offline ? matching_.offline_judged : matching_.online_judged);
  }

  // A member may take any copy from its making on, so serving the earliest deadline first saves as
  // many as can be saved. A copy is a repeat only if nobody is waiting for one.
  void share_out(Members members, const std::vector<Disputed>& copies) {
    std::set<std::pair<Duration, std::size_t>> owed;
    std::vector<std::size_t> others;
    std::size_t next = 0;
    for (const auto& [copy, last] : copies) {
      for (; next <= last; ++next) {
        const Reading& entry = entries_[members[next]];
        if (entry.doubt != Doubt::namesake) continue;
        const bool sure = entry.arrived_by != Duration::max();
        const Duration deadline = matching_.collected ? Duration::max() : entry.deadline;
        if (is_owed(entry) && (!sure || entry.arrived_by > deadline))
          owed.emplace(deadline, members[next]);
        else if (!sure)
          others.push_back(members[next]);
      }
      while (!owed.empty() && owed.begin()->first < event_of(copy).t)
        others.push_back(owed.extract(owed.begin()).value().second);
      if (!owed.empty()) {
        owners_[copy] = owed.extract(owed.begin()).value().second;
      } else if (!others.empty()) {
        owners_[copy] = others.back();
        others.pop_back();
      } else {
        owners_[copy] = members[last];
      }
    }
  }

  void credit(std::size_t copy) {
    Reading& entry = entries_[owners_[copy]];
    if (entry.stored) return surplus_.repeats.push_back({moment_of(copy), owners_[copy]});
    entry.stored = moment_of(copy);
    if (entry.doubt == Doubt::own_word) entry.doubt = Doubt::none;
    if (entry.doubt == Doubt::namesake) {
      entry.altered = namesakes_.has_strange_value(copy);
      return;
    }
    const auto made = matching_.index.events[entry.made.event].field("value");
    const auto kept = event_of(copy).field("value");
    entry.altered = made && kept && !same_value(*made, *kept);
  }

  std::span<Reading> entries_;
  const Matching& matching_;
  const DeviceLog& device_;
  Namesakes namesakes_;
  std::vector<std::size_t> owners_;  // By copy.
  std::vector<bool> live_looking_;   // Likewise, once it is needed.
  // By family. No result depends on their order.
  std::unordered_map<std::size_t, Progress> progress_;
  std::unordered_map<std::size_t, std::vector<Disputed>> disputed_;
  Duration newest_arrived_ = Duration::min();  // When it was made.
  Surplus surplus_;
};

}  // namespace

Surplus match_copies(std::span<Reading> entries, const Matching& matching) {
  if (matching.copies.empty()) return {};
  return Matcher{entries, matching}.match();
}

}  // namespace notspot::ledger
