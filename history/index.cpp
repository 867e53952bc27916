#include "history/index.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_map>

#include "base/diagnostic.h"
#include "history/due_readings.h"
#include "history/event_form.h"
#include "history/json_text.h"
#include "history/program_events.h"

namespace notspot {
namespace {

using Events = std::span<const Event>;

// One device's events, before they are matched up.
struct Sorted {
  std::vector<EventId> link_changes;
  std::vector<EventId> steps;
  std::vector<EventId> stored;
  std::vector<EventId> transaction_steps;
};

std::string_view text_of(const Event& event, std::string_view field) {
  return event.field(field).value_or("");
}

Events until_end(const History& history) {
  const auto end = std::ranges::find(history.rbegin(), history.rend(), events::end, &Event::kind);
  if (end == history.rend()) return history;
  return {history.begin(), std::ranges::upper_bound(history, end->t, {}, &Event::t)};
}

void refuse_flaws(const History& history) {
  for (EventId id = 0; id < history.size(); ++id) {
    auto flaw = find_flaw(history[id]);
    if (id > 0 && history[id].t < history[id - 1].t) flaw = "time goes backwards";
    if (flaw) throw InputError{{}, fmt::format("event {} of the history: {}", id + 1, *flaw)};
  }
}

std::vector<Outage> find_outages(Events all, const std::vector<EventId>& changes, Duration end) {
  std::vector<Outage> outages;
  for (const EventId id : changes) {
    const Event& event = all[id];
    const bool down = !outages.empty() && !outages.back().restored;
    if (event.kind == events::link_up) {
      if (!down) continue;
      outages.back().end = event.t;
      outages.back().restored = id;
      if (outages.back().begin == event.t) outages.pop_back();
      continue;
    }
    // A link that is up for no time at all does not divide an outage.
    if (outages.empty() || !(down || outages.back().end == event.t))
      outages.push_back({.begin = event.t,
                         .cut = id,
                         .entry = text_of(event, "entry"),
                         .fade = from_seconds(number_field(event, "fade").value_or(0))});
    outages.back().end = end;
    outages.back().restored.reset();
    outages.back().exit = text_of(event, "exit");
  }
  return outages;
}

void name_from_steps(Outage& outage, Events all, const std::vector<EventId>& steps) {
  const auto step_at = [&](Duration t) -> std::string_view {
    const auto next = std::ranges::upper_bound(steps, t, {}, [&](EventId id) { return all[id].t; });
    return next == steps.begin() ? "" : text_of(all[*std::prev(next)], "name");
  };
  if (outage.entry.empty()) outage.entry = step_at(outage.begin);
  if (outage.exit.empty()) outage.exit = step_at(std::max(outage.begin, outage.end - Duration{1}));
}

// The readings that share an id: one, unless the software counts afresh after a restart.
struct Namesakes {
  std::vector<std::size_t> readings;
  std::size_t first_unstored = 0;
};

// The earliest unstored reading made by then, preferably one with the same value.
std::optional<std::size_t> choose_reading(Namesakes& namesakes, const Event& stored, Events all,
                                          const std::vector<Reading>& readings) {
  // Bounds the work where software gives every reading one id.
  constexpr std::size_t most_compared = 256;
  const std::vector<std::size_t>& ids = namesakes.readings;
  std::size_t& first = namesakes.first_unstored;
  while (first < ids.size() && readings[ids[first]].stored) ++first;
  // Two programs' lines may be stamped out of order, so a first copy may precede its reading.
  if (first == ids.size() || (first > 0 && readings[ids[first]].made.t > stored.t))
    return std::nullopt;
  for (std::size_t i = first; i < std::min(ids.size(), first + most_compared); ++i) {
    const Reading& reading = readings[ids[i]];
    if (reading.made.t > stored.t) break;
    if (!reading.stored &&
        same_value(text_of(all[reading.made.event], "value"), text_of(stored, "value")))
      return ids[i];
  }
  return ids[first];
}

void match_readings(DeviceLog& device, Events all, const std::vector<EventId>& stored) {
  std::unordered_map<std::string_view, Namesakes> by_id(device.readings.size());
  for (std::size_t i = 0; i < device.readings.size(); ++i)
    if (!device.readings[i].only_due)
      by_id[identifier(all[device.readings[i].made.event], "id")].readings.push_back(i);

  for (const EventId id : stored) {
    const Moment moment{all[id].t, id};
    const auto found = by_id.find(identifier(all[id], "id"));
    if (found == by_id.end()) {
      device.never_produced.push_back(moment);
      continue;
    }
    Namesakes& namesakes = found->second;
    if (const auto chosen = choose_reading(namesakes, all[id], all, device.readings))
      device.readings[*chosen].stored = moment;
    else
      device.duplicates.push_back({moment, namesakes.readings[namesakes.first_unstored - 1]});
  }
}

void decide_fates(DeviceLog& device, Duration end) {
  for (Reading& reading : device.readings) {
    reading.made_offline = device.link.outage_at(reading.made.t) != nullptr;
    const Duration deadline =
        device.link.delivery_deadline(reading.made.t).value_or(Duration::max());
    if (reading.stored && (reading.stored->t <= deadline || device.collected))
      reading.fate = Fate::stored;
    else if (deadline <= end)
      reading.fate = Fate::lost;
  }
}

std::vector<Transaction> find_transactions(Events all, const std::vector<EventId>& steps) {
  std::vector<Transaction> transactions;
  std::unordered_map<std::string_view, std::size_t> by_name;
  std::set<std::pair<std::size_t, std::int64_t>> seen;
  for (const EventId id : steps) {
    const auto [entry, is_new] = by_name.emplace(identifier(all[id], "txn"), transactions.size());
    if (is_new) transactions.push_back({.name = entry->first});
    Transaction& transaction = transactions[entry->second];
    const auto size = static_cast<std::size_t>(counting_field(all[id], "of").value_or(1));
    transaction.size = std::max(transaction.size, size);
    const TransactionStep step{counting_field(all[id], "n").value_or(1), {all[id].t, id}};
    const bool first_copy = seen.emplace(entry->second, step.n).second;
    (first_copy ? transaction.steps : transaction.repeats).push_back(step);
  }
  return transactions;
}

}  // namespace

std::span<const Reading> DeviceLog::readings_made_in(const Outage& outage) const {
  const auto from = [this](Duration t) {
    return std::ranges::lower_bound(readings, t, {}, [](const Reading& r) { return r.made.t; });
  };
  return {from(outage.begin), outage.restored ? from(outage.end) : readings.end()};
}

bool HistoryIndex::any_collected() const {
  return std::ranges::any_of(devices, [](const auto& entry) { return entry.second.collected; });
}

HistoryIndex index_history(const History& history, const Expectations& expect) {
  refuse_flaws(history);
  HistoryIndex index{.events = until_end(history)};
  if (index.events.empty()) return index;
  index.begin = index.events.front().t;
  index.end = index.events.back().t;

  std::map<std::string_view, Sorted> sorted;
  std::vector<EventId> all_steps;
  for (EventId id = 0; id < index.events.size(); ++id) {
    const Event& event = index.events[id];
    const auto notice = [&] { return Notice{event.t, id, text_of(event, "state") == "offline"}; };
    if (event.kind == events::produced) {
      index.devices[event.device].readings.push_back({.made = {event.t, id}});
    } else if (event.kind == events::stored) {
      sorted[text_of(event, "source")].stored.push_back(id);
    } else if (event.kind == events::txn_step) {
      sorted[text_of(event, "source")].transaction_steps.push_back(id);
    } else if (event.kind == events::link_down || event.kind == events::link_up) {
      sorted[event.device].link_changes.push_back(id);
    } else if (event.kind == events::step) {
      all_steps.push_back(id);
      if (!event.device.empty()) sorted[event.device].steps.push_back(id);
    } else if (event.kind == events::command_sent || event.kind == events::setting_changed) {
      index.devices[text_of(event, "to")].downstream.push_back(id);
    } else if (event.kind == events::command_received || event.kind == events::setting_applied) {
      index.devices[event.device].downstream.push_back(id);
    } else if (event.kind == events::memory) {
      index.devices[event.device].memory.push_back(id);
    } else if (event.kind == events::told_user) {
      index.devices[event.device].told_user.push_back(notice());
    } else if (event.kind == events::told_peer && text_of(event, "about") != event.device) {
      index.devices[text_of(event, "about")].told_peers[event.device].push_back(notice());
      index.devices[event.device].is_peer = true;
    }
  }
  add_due_readings(index);

  for (const auto& [name, own] : sorted) {
    DeviceLog& device = index.devices[name];
    std::vector<Outage> outages = find_outages(index.events, own.link_changes, index.end);
    for (Outage& outage : outages)
      name_from_steps(outage, index.events, own.steps.empty() ? all_steps : own.steps);
    device.link = LinkLog{std::move(outages), expect.cache_delivered_within};
    const auto collected = [&](EventId id) {
      return index.events[id].field(events::collected_field) == "true";
    };
    device.collected = std::ranges::any_of(own.stored, collected) ||
                       std::ranges::any_of(own.transaction_steps, collected);
    match_readings(device, index.events, own.stored);
    device.transactions = find_transactions(index.events, own.transaction_steps);
  }
  for (auto& [name, device] : index.devices) {
    device.name = name;
    // A device whose link never changed still has deadlines.
    if (!sorted.contains(name)) device.link = LinkLog{{}, expect.cache_delivered_within};
    decide_fates(device, index.end);
  }
  return index;
}

std::string_view identifier(const Event& event, std::string_view field) {
  const Field& found = *std::ranges::find(event.fields, field, &Field::name);
  std::string_view id = found.value;
  if (!found.is_text && id.ends_with(".0")) id.remove_suffix(2);
  return id;
}

const Notice* latest_notice(std::span<const Notice> notices, Duration t) {
  const auto next = std::ranges::upper_bound(notices, t, {}, &Notice::t);
  return next == notices.begin() ? nullptr : &*std::prev(next);
}

std::optional<Moment> first_told(std::span<const Notice> notices, bool offline, Duration from,
                                 Duration to) {
  const Notice* standing = latest_notice(notices, from);
  if (standing && standing->offline == offline) return Moment{from, standing->event};
  for (auto next = std::ranges::upper_bound(notices, from, {}, &Notice::t);
       next != notices.end() && next->t <= to; ++next)
    if (next->offline == offline) return Moment{next->t, next->event};
  return std::nullopt;
}

std::vector<BacklogChange> backlog_of(const DeviceLog& device) {
  if (device.collected) return {};
  std::vector<std::pair<Duration, int>> moves;
  for (const Reading& reading : device.readings) {
    if (reading.only_due || (reading.stored && reading.stored->t <= reading.made.t)) continue;
    moves.emplace_back(reading.made.t, 1);
    if (reading.stored) moves.emplace_back(reading.stored->t, -1);
  }
  std::ranges::sort(moves);
  std::vector<BacklogChange> changes;
  std::size_t waiting = 0;
  for (const auto& [t, move] : moves) {
    waiting += move;
    if (!changes.empty() && changes.back().t == t) changes.pop_back();
    changes.push_back({t, waiting});
  }
  return changes;
}

}  // namespace notspot
