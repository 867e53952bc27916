#include "history/index.h"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <set>
#include <utility>

#include "base/diagnostic.h"
#include "history/back_end_stops.h"
#include "history/due_readings.h"
#include "history/event_form.h"
#include "history/ledger/ledger.h"
#include "history/network_events.h"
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
    const bool leaks = is_partial_drop(text_of(event, "drop"));
    // A partial outage that becomes total is like one that faded.
    if (down && !leaks && std::exchange(outages.back().leaks, false))
      outages.back().fade = event.t - outages.back().begin;
    // A link that is up for no time at all does not divide an outage.
    if (outages.empty() || !(down || outages.back().end == event.t))
      outages.push_back({.begin = event.t,
                         .cut = id,
                         .entry = text_of(event, "entry"),
                         .fade = from_seconds(number_field(event, "fade").value_or(0)),
                         .leaks = leaks});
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

// A stop lasts until that program has started, or until the software samples again.
void find_stops(HistoryIndex& index) {
  std::map<std::string_view, std::vector<Stop>> stops;
  std::map<std::pair<std::string_view, std::string_view>, std::size_t> stopped;
  for (const EventId id : index.others) {
    const Event& event = index.events[id];
    const std::pair<std::string_view, std::string_view> who{event.device,
                                                            text_of(event, "program")};
    if (event.kind == events::restart || event.kind == events::program_stopped) {
      std::vector<Stop>& own = stops[event.device];
      if (event.kind == events::program_stopped) stopped[who] = own.size();
      own.push_back({event.t, event.t, id});
    } else if (event.kind == events::sampling_stops) {
      const std::vector<Stop>& own = stops[event.device];
      if (!own.empty() && own.back().begin == event.t) stopped[who] = own.size() - 1;
    } else if (event.kind == events::program_started || event.kind == events::sampling_starts) {
      if (const auto stop = stopped.extract(who)) stops[event.device][stop.mapped()].end = event.t;
    }
  }
  const auto common = std::make_shared<const std::vector<Stop>>(std::exchange(stops[""], {}));
  for (auto& [name, device] : index.devices) device.stops = {std::move(stops[name]), common};
}

void find_disturbances(HistoryIndex& index) {
  bool forgot = false;
  for (const EventId id : index.others) {
    const Event& event = index.events[id];
    if (event.kind == events::name_moved || event.kind == events::retired ||
        (event.kind == events::nat_forgot && !std::exchange(forgot, true)))
      index.disturbed = event.t;
    if (event.kind == events::retired && index.devices.contains(event.device))
      index.devices[event.device].retired = event.t;
  }
}

bool is_collected(const Event& event) { return event.field(events::collected_field) == "true"; }

// What a back end is found to hold overrules what it said that it had stored.
void prefer_collected(std::map<std::string_view, Sorted>& sorted, Events all,
                      std::vector<EventId> Sorted::*copies) {
  std::set<std::string_view> searched;
  for (const auto& [name, own] : sorted)
    for (const EventId id : own.*copies)
      if (is_collected(all[id])) searched.insert(all[id].device);
  if (searched.empty()) return;
  for (auto& [name, own] : sorted)
    std::erase_if(own.*copies, [&](EventId id) {
      return searched.contains(all[id].device) && !is_collected(all[id]);
    });
}

}  // namespace

std::span<const Reading> DeviceLog::readings_made_in(const Outage& outage) const {
  const auto from = [this](Duration t) {
    return std::ranges::lower_bound(readings, t, {}, [](const Reading& r) { return r.made.t; });
  };
  return {from(outage.begin), outage.restored ? from(outage.end) : readings.end()};
}

const Stop* DeviceLog::restart_after(const Reading& reading) const {
  const Duration next = &reading == &readings.back() ? Duration::max() : (&reading)[1].made.t;
  const Stop* stop = stops.latest(std::min(next, reading.deadline));
  return stop && stop->begin >= reading.made.t ? stop : nullptr;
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
      index.devices[event.device].readings.push_back(
          {.made = {event.t, id}, .count = event.stands_for});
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
    } else {
      index.others.push_back(id);
      // A device that owes readings has a log, even if it makes none.
      const bool starts =
          event.kind == events::sampling_starts || event.kind == events::program_ready;
      if (starts && event.field("every")) index.devices.try_emplace(event.device);
    }
  }

  for (const auto copies : {&Sorted::stored, &Sorted::transaction_steps})
    prefer_collected(sorted, index.events, copies);
  for (const auto& [name, own] : sorted) index.devices.try_emplace(name);
  for (auto& [name, device] : index.devices) {
    device.name = name;
    const Sorted& own = sorted[name];
    std::vector<Outage> outages = find_outages(index.events, own.link_changes, index.end);
    for (Outage& outage : outages)
      name_from_steps(outage, index.events, own.steps.empty() ? all_steps : own.steps);
    device.link = LinkLog{std::move(outages), expect.cache_delivered_within};
    const auto collected = [&](EventId id) { return is_collected(index.events[id]); };
    device.collected = std::ranges::any_of(own.stored, collected) ||
                       std::ranges::any_of(own.transaction_steps, collected);
  }
  find_stops(index);
  find_disturbances(index);
  add_back_end_stops(index, expect);
  add_due_readings(index);
  for (auto& [name, device] : index.devices) {
    ledger::enter_readings(device, index, expect, sorted[name].stored);
    ledger::enter_commands(device, index, expect);
    ledger::enter_settings(device, index, expect);
    ledger::enter_transactions(device, index, expect, sorted[name].transaction_steps);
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
