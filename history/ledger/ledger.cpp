#include "history/ledger/ledger.h"

#include <algorithm>

#include "history/ledger/matching.h"

namespace notspot::ledger {
namespace {

Standing standing_of(const Reading& entry, const Matching& matching, const Expectations& expect) {
  const auto in_time = [&](Duration t) {
    return t != Duration::max() && (t <= entry.deadline || matching.collected);
  };
  if (in_time(entry.arrived_by)) return Standing::delivered;
  if (entry.excusable) return Standing::excused;
  const Standing if_missing =
      standing_if_missing(matching.index, expect, matching.device, entry.made.t, entry.deadline);
  if (if_missing == Standing::on_its_way && entry.doubt != Doubt::stale) return if_missing;
  const bool credited = entry.stored && in_time(entry.stored->t);
  return credited || entry.doubt == Doubt::own_word ? Standing::undecidable : if_missing;
}

// `entries` have their deadlines.
Surplus enter(std::vector<Reading>& entries, const Matching& matching, const Expectations& expect) {
  const DeviceLog& device = matching.device;
  for (Reading& entry : entries) {
    const Outage* outage = device.link.outage_at(entry.made.t);
    entry.made_offline = outage != nullptr;
    const Outage* held = device.way().outage_at(entry.made.t);
    // With the cache's checks off, their limit says nothing of a stop of the back end.
    entry.excusable = held && held->length() > expect.cache_holds_for &&
                      (entry.made_offline || matching.offline_judged);
  }
  Surplus surplus = match_copies(entries, matching);
  for (Reading& entry : entries) {
    if (entry.stored && (entry.stored->t <= entry.deadline || matching.collected))
      entry.fate = Fate::stored;
    else if (entry.deadline <= matching.index.end)
      entry.fate = Fate::lost;
    entry.standing = standing_of(entry, matching, expect);
  }
  return surplus;
}

}  // namespace

Duration usual_delay(const Expectations& expect) {
  const Duration half = expect.cache_delivered_within / 2;
  return expect.off.contains(Check::smooth_return) ? half
                                                   : std::min(half, expect.smooth_return_latency);
}

Duration arrival_deadline(const HistoryIndex& index, const Expectations& expect,
                          const DeviceLog& device, const Event& sent) {
  Duration from = sent.t;
  if (const auto sender = index.devices.find(sent.device); sender != index.devices.end()) {
    const std::optional<Duration> out = sender->second.way().delivery_deadline(from);
    if (!out) return Duration::max();
    from = *out - expect.cache_delivered_within;
  }
  return device.way().delivery_deadline(from).value_or(Duration::max());
}

Standing standing_if_missing(const HistoryIndex& index, const Expectations& expect,
                             const DeviceLog& device, Duration made, Duration deadline) {
  if (deadline <= index.end) return Standing::lost;
  const bool unsettled = index.disturbed > index.end - expect.cache_delivered_within;
  return unsettled || index.end - made > usual_delay(expect) || device.way().outage_at(made)
             ? Standing::overdue
             : Standing::on_its_way;
}

bool is_cut_off(const DeviceLog& device, Duration sent, Duration t) {
  const Outage* outage = device.link.outage_at(t);
  return outage && !outage->leaks &&
         (sent >= outage->total_from() || t > outage->total_from() + stamping_error);
}

void enter_readings(DeviceLog& device, const HistoryIndex& index, const Expectations& expect,
                    std::span<const EventId> stored) {
  for (Reading& reading : device.readings)
    reading.deadline = device.way().delivery_deadline(reading.made.t).value_or(Duration::max());
  const auto on = [&](Check check) { return !expect.off.contains(check); };
  Surplus surplus =
      enter(device.readings,
            {.index = index,
             .device = device,
             .copies = stored,
             .collected = device.collected,
             .repeats_allowed = expect.duplicates_allowed || !on(Check::consistent_data),
             .online_judged = on(Check::consistent_data),
             .offline_judged = on(Check::cache_holds) || on(Check::cache_delivered)},
            expect);
  device.duplicates = std::move(surplus.repeats);
  device.never_produced = std::move(surplus.unasked);
  device.possible_duplicates = std::move(surplus.possible_repeats);
}

void enter_commands(DeviceLog& device, const HistoryIndex& index, const Expectations& expect) {
  std::vector<EventId> received;
  for (const EventId id : device.downstream) {
    const Event& event = index.events[id];
    if (event.kind == events::command_received) received.push_back(id);
    if (event.kind == events::command_sent)
      device.commands.push_back({.made = {event.t, id},
                                 .count = event.stands_for,
                                 .deadline = arrival_deadline(index, expect, device, event)});
  }
  device.surplus_commands = enter(device.commands,
                                  {.index = index,
                                   .device = device,
                                   .copies = received,
                                   .repeats_allowed = expect.duplicates_allowed},
                                  expect);
}

}  // namespace notspot::ledger
