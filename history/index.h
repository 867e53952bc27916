// A history sorted by device and by meaning, once, for all the checks and for the timelines.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "history/event.h"
#include "history/link_log.h"
#include "history/stop_log.h"
#include "model/expectations.h"

namespace notspot {

struct Moment {
  Duration t{};
  EventId event = 0;
};

enum class Fate {
  stored,
  lost,     // Unstored at its deadline, even if it came later.
  pending,  // The run ended before its deadline.
};

// How the ledger closes the account of a reading, a command, a setting or a transaction.
enum class Standing {
  delivered,    // In time, however its copies are matched.
  lost,         // Missing at its deadline, even if it came later.
  excused,      // By a limit that the scenario states.
  on_its_way,   // The run ended while it was young.
  overdue,      // The run ended before its deadline, but an outage held it or it was old by then.
  undecidable,  // See Doubt.
};

// Why a copy does not prove an arrival.
enum class Doubt {
  none,
  namesake,  // It may be of another with the same id.
  stale,     // It is older than what it copies.
  own_word,  // The device logged it itself, while it was cut off.
};

// Also a command, which is "made" when it is sent and "stored" when it is received.
struct Reading {
  Moment made;
  std::optional<Moment> stored;  // The first copy.
  Fate fate = Fate::pending;
  bool made_offline = false;
  bool only_due = false;  // Never logged. `made` cites the last sign of life before it.

  Standing standing = Standing::on_its_way;
  Doubt doubt = Doubt::none;
  bool excusable = false;  // Its outage was longer than the cache must hold.
  bool altered = false;
  bool off_beat = false;  // It came early or late for the rate that its program promised.
  // One entry stands for several where very many were only due, and in a ThinnedHistory.
  std::size_t count = 1;
  // In these, Duration::max() is never.
  Duration deadline = Duration::max();
  Duration arrived_from = Duration::max();  // The earliest that its first copy can have come,
  Duration arrived_by = Duration::max();    // and the latest.
};

struct Copy {
  Moment stored;
  std::size_t reading = 0;  // Its position in DeviceLog::readings.
};

// The copies that are nothing's first.
struct Surplus {
  std::vector<Copy> repeats;
  std::vector<Moment> unasked;           // Nothing had their id.
  std::vector<Moment> possible_repeats;  // Each may be a repeat, or the first copy of a namesake.
};

struct SettingChange {
  std::string_view name;
  Moment made;
  Duration deadline = Duration::max();
  Standing standing = Standing::on_its_way;
  std::optional<Moment> held;     // What the device had applied last, when this was judged.
  std::optional<Moment> relapse;  // When it gave the value up again.
};

struct Notice {
  Duration t{};
  EventId event = 0;
  bool offline = false;
};

struct TransactionStep {
  std::int64_t n = 0;
  Moment effect;
};

// A transaction's next step did not come in time.
struct Stall {
  std::size_t steps_done = 0;
  Duration deadline{};
};

struct Transaction {
  std::string_view name;
  std::size_t size = 0;
  std::vector<TransactionStep> steps;    // The first copy of each, as they took effect. Not empty.
  std::vector<TransactionStep> repeats;  // Every later copy.
  Standing standing = Standing::on_its_way;
  Doubt doubt = Doubt::none;
  std::optional<Stall> stall;
  std::size_t count = 1;  // As for a Reading.

  bool complete() const { return steps.size() == size; }
};

// All that concerns one device, whoever logged it. Lists are in the history's order.
struct DeviceLog {
  std::string_view name;
  LinkLog link;
  std::vector<Reading> readings;
  std::vector<Copy> duplicates;
  std::vector<Moment> never_produced;
  std::vector<Transaction> transactions;
  std::vector<Notice> told_user;
  std::map<std::string_view, std::vector<Notice>> told_peers;  // About this device, by peer.
  std::vector<EventId> downstream;  // Its commands and settings, sent and received.
  std::vector<EventId> memory;
  bool is_peer = false;  // It is told about some other.
  // What was kept of its data was read out after the run, so times and order say nothing.
  bool collected = false;
  StopLog stops;
  std::vector<Moment> possible_duplicates;
  std::vector<Reading> commands;
  Surplus surplus_commands;
  std::vector<SettingChange> settings;       // By name, and then in order.
  std::optional<LinkLog> link_and_back_end;  // Only where the back end ever stopped.
  Duration retired = Duration::max();

  // When nothing could be delivered: the link was down, or the back end was stopped.
  const LinkLog& way() const { return link_and_back_end ? *link_and_back_end : link; }
  std::span<const Reading> readings_made_in(const Outage& outage) const;
  // The restart that came between this one of `readings` and the next, and before its deadline.
  const Stop* restart_after(const Reading& reading) const;
};

// Points into the history, which must outlive it.
struct HistoryIndex {
  std::span<const Event> events;  // Up to the run's end.
  Duration begin{};
  Duration end{};
  std::map<std::string_view, DeviceLog> devices;
  std::vector<EventId> others;  // The events of other kinds than those that the devices' logs hold.
  LinkLog back_end;             // Down while any of its programs was stopped for a restart.
  // When a name last moved or a server retired, or else a NAT first forgot.
  Duration disturbed = Duration::min();

  bool any_collected() const;
};

// Throws InputError for an event that parse_history would refuse.
HistoryIndex index_history(const History& history, const Expectations& expect);

// A field that names something, such as an `id`. Some languages write the number 17 as 17.0.
std::string_view identifier(const Event& event, std::string_view field);

// The last notice at or before `t`.
const Notice* latest_notice(std::span<const Notice> notices, Duration t);
// The first time from `from` to `to` at which the latest notice is in the given state.
std::optional<Moment> first_told(std::span<const Notice> notices, bool offline, Duration from,
                                 Duration to);

struct BacklogChange {
  Duration t{};
  std::size_t readings = 0;
};

// How many readings were made and not yet stored, from each time at which that changed.
std::vector<BacklogChange> backlog_of(const DeviceLog& device);

}  // namespace notspot
