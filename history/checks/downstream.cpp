#include "history/checks/downstream.h"

#include <fmt/core.h>

#include <algorithm>

#include "history/checks/wording.h"
#include "history/json_text.h"

namespace notspot::checks {
namespace {

// When both the sender's link and the device's have been up for long enough.
std::optional<Duration> arrival_deadline(const HistoryIndex& index, const Expectations& expect,
                                         const DeviceLog& device, const Event& sent) {
  Duration from = sent.t;
  if (const auto sender = index.devices.find(sent.device); sender != index.devices.end()) {
    const std::optional<Duration> out = sender->second.link.delivery_deadline(from);
    if (!out) return std::nullopt;
    from = *out - expect.cache_delivered_within;
  }
  const std::optional<Duration> deadline = device.link.delivery_deadline(from);
  return deadline && *deadline <= index.end ? deadline : std::nullopt;
}

Problem problem_with_events(const HistoryIndex& index, const DeviceLog& device,
                            const std::vector<EventId>& ids, std::string_view what,
                            std::string_view when) {
  const Duration first = index.events[ids.front()].t;
  const Duration last = index.events[ids.back()].t;
  return {std::string{device.name},
          first,
          last,
          fmt::format("{} {} {}{}", device.name, what, during(first, last), when),
          {ids.front(), ids.back()}};
}

struct CommandLog {
  std::vector<EventId> sent;
  std::vector<EventId> received;
};

}  // namespace

void judge_commands(Tally& tally, const HistoryIndex& index, const Expectations& expect,
                    const DeviceLog& device) {
  std::map<std::string_view, CommandLog> commands;
  for (const EventId id : device.downstream) {
    const Event& event = index.events[id];
    if (event.kind == events::command_sent) commands[identifier(event, "id")].sent.push_back(id);
    if (event.kind == events::command_received)
      commands[identifier(event, "id")].received.push_back(id);
  }

  std::vector<EventId> lost;
  std::vector<EventId> pending;
  std::vector<EventId> repeated;
  std::vector<EventId> unasked;
  for (const auto& [name, command] : commands) {
    for (std::size_t i = command.sent.size(); i < command.received.size(); ++i)
      (command.sent.empty() ? unasked : repeated).push_back(command.received[i]);
    for (std::size_t i = 0; i < command.sent.size(); ++i) {
      const Event& sent = index.events[command.sent[i]];
      const Outage* outage = device.link.outage_at(sent.t);
      const std::optional<Duration> deadline = arrival_deadline(index, expect, device, sent);
      if (i < command.received.size() &&
          (!deadline || index.events[command.received[i]].t <= *deadline))
        tally.pass();
      else if (outage && outage->length() > expect.cache_holds_for)
        continue;
      else if (deadline || outage)
        (deadline ? lost : pending).push_back(command.sent[i]);
    }
  }

  const auto problem = [&](std::vector<EventId>& ids, std::string_view verb, std::string_view tail,
                           std::string_view when = {}) {
    std::ranges::sort(ids);
    return problem_with_events(index, device, ids,
                               fmt::format("{} {}{}", verb, counted(ids.size(), "command"), tail),
                               when);
  };
  const std::string limit = format_duration(expect.cache_delivered_within);
  if (!lost.empty())
    tally.fail(
        problem(lost, "had not received", " sent", " when its link had been up for " + limit));
  if (!unasked.empty()) tally.fail(problem(unasked, "received", " that nobody sent,"));
  if (!repeated.empty() && !expect.duplicates_allowed)
    tally.fail(problem(repeated, "received", " again"));
  if (!pending.empty())
    tally.undecided(problem(pending, "had yet to receive", " sent", " when the run ended"));
}

void judge_settings(Tally& tally, const HistoryIndex& index, const Expectations& expect,
                    const DeviceLog& device) {
  std::map<std::string_view, CommandLog> settings;
  for (const EventId id : device.downstream) {
    const Event& event = index.events[id];
    const std::string_view name = event.field("name").value_or("");
    if (event.kind == events::setting_changed) settings[name].sent.push_back(id);
    if (event.kind == events::setting_applied) settings[name].received.push_back(id);
  }
  const auto time_of = [&](EventId id) { return index.events[id].t; };
  const auto value_of = [&](EventId id) { return index.events[id].field("value").value_or(""); };

  for (const auto& [name, setting] : settings) {
    for (auto change = setting.sent.begin(); change != setting.sent.end(); ++change) {
      const auto deadline = arrival_deadline(index, expect, device, index.events[*change]);
      const Duration until = deadline.value_or(index.end);
      const auto applied = std::ranges::upper_bound(setting.received, until, {}, time_of);
      // The value of a later change will do as well, since it replaces this one.
      const auto later = std::ranges::upper_bound(setting.sent, until, {}, time_of);
      if (applied != setting.received.begin() &&
          std::any_of(std::reverse_iterator{later}, std::reverse_iterator{change}, [&](EventId id) {
            return same_value(value_of(id), value_of(applied[-1]));
          })) {
        tally.pass();
        continue;
      }
      if (!deadline && !device.link.outage_at(time_of(*change))) continue;
      Problem problem = problem_with_events(
          index, device, {*change},
          fmt::format("had not applied the change to {} made",
                      name.empty() ? "its setting" : fmt::format("'{}'", name)),
          deadline ? fmt::format(" by {}, when its link had been up for {}", format_clock(until),
                                 format_duration(expect.cache_delivered_within))
                   : " when the run ended");
      problem.to = until;
      if (applied != setting.received.begin()) problem.evidence.push_back(applied[-1]);
      if (deadline)
        tally.fail(std::move(problem));
      else
        tally.undecided(std::move(problem));
    }
  }
}

}  // namespace notspot::checks
