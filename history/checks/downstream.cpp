#include "history/checks/downstream.h"

#include <fmt/core.h>

#include <algorithm>

#include "history/checks/wording.h"

namespace notspot::checks {
namespace {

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

std::vector<EventId> events_of(const std::vector<Moment>& moments) {
  std::vector<EventId> ids;
  ids.reserve(moments.size());
  for (const Moment& moment : moments) ids.push_back(moment.event);
  return ids;
}

Problem problem_with_setting(const HistoryIndex& index, const Expectations& expect,
                             const DeviceLog& device, const SettingChange& change) {
  const bool lost = change.standing == Standing::lost;
  const bool at_once = change.relapse && change.relapse->t > change.deadline;
  const Duration until = at_once ? change.relapse->t : std::min(change.deadline, index.end);
  std::string when;
  if (change.relapse) when = ": it gave the value up at " + format_clock(change.relapse->t);
  if (change.relapse && !at_once) when += ", after a restart, and did not have it back";
  if (!lost)
    when += fmt::format(" when the run ended{}", run_longer);
  else if (!at_once)
    when += fmt::format(" by {}, when its link had been up for {}", format_clock(until),
                        format_duration(expect.cache_delivered_within));
  Problem problem = problem_with_events(
      index, device, {change.made.event},
      fmt::format("{} the change to {} made", change.relapse ? "did not keep" : "had not applied",
                  change.name.empty() ? "its setting" : fmt::format("'{}'", change.name)),
      when);
  problem.to = until;
  if (change.held) problem.evidence.push_back(change.held->event);
  return problem;
}

}  // namespace

void judge_commands(Tally& tally, const HistoryIndex& index, const Expectations& expect,
                    const DeviceLog& device) {
  std::vector<EventId> lost;
  std::vector<EventId> overdue;
  std::map<Doubt, std::vector<EventId>> doubted;
  for (const Reading& command : device.commands) {
    switch (command.standing) {
      case Standing::delivered: tally.pass(command.count); break;
      case Standing::lost: lost.push_back(command.made.event); break;
      case Standing::overdue: overdue.push_back(command.made.event); break;
      case Standing::undecidable: doubted[command.doubt].push_back(command.made.event); break;
      case Standing::excused:
      case Standing::on_its_way: break;
    }
  }

  const auto problem = [&](const std::vector<EventId>& ids, std::string_view verb,
                           std::string_view tail, std::string_view when = {}) {
    return problem_with_events(index, device, ids,
                               fmt::format("{} {}{}", verb, counted(ids.size(), "command"), tail),
                               when);
  };
  const auto but = [](Doubt doubt) { return fmt::format(", but {}", reason_for(doubt)); };
  const Surplus& surplus = device.surplus_commands;
  const std::string limit = format_duration(expect.cache_delivered_within);
  if (!lost.empty())
    tally.fail(
        problem(lost, "had not received", " sent", " when its link had been up for " + limit));
  if (!surplus.unasked.empty())
    tally.fail(problem(events_of(surplus.unasked), "received", " that nobody sent,"));
  if (!overdue.empty())
    tally.undecided(problem(overdue, "had yet to receive", " sent",
                            fmt::format(" when the run ended{}", run_longer)));
  for (const auto& [doubt, ids] : doubted)
    tally.undecided(problem(ids, "may have received", " sent", but(doubt)));

  if (expect.duplicates_allowed) return;
  std::vector<EventId> repeated;
  repeated.reserve(surplus.repeats.size());
  for (const Copy& copy : surplus.repeats) repeated.push_back(copy.stored.event);
  if (!repeated.empty()) tally.fail(problem(repeated, "received", " again"));
  if (!surplus.possible_repeats.empty())
    tally.undecided(problem(events_of(surplus.possible_repeats), "may have received",
                            " for the first time", but(Doubt::namesake)));
}

void judge_settings(Tally& tally, const HistoryIndex& index, const Expectations& expect,
                    const DeviceLog& device) {
  for (const SettingChange& change : device.settings) {
    if (change.standing == Standing::delivered)
      tally.pass();
    else if (change.standing == Standing::lost)
      tally.fail(problem_with_setting(index, expect, device, change));
    else if (change.standing != Standing::on_its_way)
      tally.undecided(problem_with_setting(index, expect, device, change));
  }
}

}  // namespace notspot::checks
