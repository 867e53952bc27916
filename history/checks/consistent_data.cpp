#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/text.h"
#include "history/checks/checks.h"
#include "history/checks/downstream.h"
#include "history/checks/tally.h"
#include "history/checks/wording.h"
#include "history/program_events.h"

namespace notspot::checks {
namespace {

// A value may be a whole document, and a message is one line.
std::string quoted_field(const HistoryIndex& index, EventId event, std::string_view field) {
  constexpr std::size_t longest = 40;
  const std::string_view text = index.events[event].field(field).value_or("");
  if (text.size() <= longest) return std::string{text};
  const std::string_view start = text.substr(0, longest);
  return std::string{start.substr(0, find_invalid_utf8(start).value_or(longest))} + "...";
}

// A back end need not log values. But one that logs some has dropped the others.
class ValueLoggers {
 public:
  ValueLoggers(const HistoryIndex& index, const DeviceLog& device) {
    for (const Reading& reading : device.readings)
      if (reading.stored && index.events[reading.stored->event].field("value"))
        loggers_.insert(logger_of(index.events[reading.stored->event]));
  }
  bool include_that_of(const Event& copy) const { return loggers_.contains(logger_of(copy)); }

 private:
  using Logger = std::pair<std::string_view, bool>;
  static Logger logger_of(const Event& copy) {
    return {copy.device, copy.field(events::collected_field).has_value()};
  }
  std::set<Logger> loggers_;
};

// Adds to `compared` the readings that have a value at both ends.
void judge_values(Tally& tally, const HistoryIndex& index, const DeviceLog& device,
                  std::size_t& compared) {
  Readings altered;
  std::string example;
  std::optional<ValueLoggers> loggers;
  for (const Reading& reading : device.readings) {
    if (!reading.stored) continue;
    const Event& copy = index.events[reading.stored->event];
    const bool made = index.events[reading.made.event].field("value").has_value();
    const bool kept = copy.field("value").has_value();
    bool dropped = made && !kept && reading.doubt == Doubt::none;
    if (dropped)
      dropped = (loggers ? *loggers : loggers.emplace(index, device)).include_that_of(copy);
    if (!reading.altered && !dropped) {
      tally.pass(reading.count);
      if (made && kept) compared += reading.count;
      continue;
    }
    if (altered.empty())
      example = fmt::format(
          "reading {} was {} and was stored {}", quoted_field(index, reading.made.event, "id"),
          quoted_field(index, reading.made.event, "value"),
          kept ? "as " + quoted_field(index, reading.stored->event, "value") : "with no value");
    altered.push_back(&reading);
  }
  if (altered.empty()) return;
  const std::string message =
      fmt::format("{} had {} altered: {}", device.name, readings_made(altered), example);
  tally.fail(problem_in(device, nullptr, problem_with(altered, message)));
}

void judge_origins(Tally& tally, const HistoryIndex& index, const DeviceLog& device) {
  if (device.never_produced.empty()) return;
  const Moment first = device.never_produced.front();
  const Moment last = device.never_produced.back();
  tally.fail({std::string{device.name},
              first.t,
              last.t,
              fmt::format("the back end stored {} that {} never produced, {}; the first has id {}",
                          counted(device.never_produced.size(), "reading"), device.name,
                          during(first.t, last.t), quoted_field(index, first.event, "id")),
              {first.event, last.event}});
}

// One problem for each stretch that the link was up.
void judge_online_readings(Tally& tally, const DeviceLog& device) {
  std::map<const Outage*, Readings> by_outage_before;
  Readings overdue;
  Doubted doubted;
  for (const Reading& reading : device.readings) {
    if (reading.made_offline) continue;
    if (reading.standing == Standing::lost)
      by_outage_before[device.link.latest_outage(reading.made.t)].push_back(&reading);
    if (reading.standing == Standing::overdue) overdue.push_back(&reading);
    if (reading.standing == Standing::undecidable) doubted[reading.doubt].push_back(&reading);
  }
  for (const auto& [before, lost] : by_outage_before) {
    const std::string message =
        fmt::format("{} lost {} while its link was up{}{}", device.name, readings_made(lost),
                    late_arrivals(lost), circumstances_of_loss(device, lost));
    tally.fail(problem_in(device, nullptr, problem_with(lost, message)));
  }
  for (const auto& [doubt, readings] : doubted) tally.undecided(doubt_about(device, readings));
  if (overdue.empty()) return;
  const std::string message =
      fmt::format("{} had yet to deliver {} with its link up when the run ended{}", device.name,
                  readings_made(overdue), run_longer);
  tally.undecided(problem_in(device, nullptr, problem_with(overdue, message)));
}

Problem duplication(const HistoryIndex& index, const DeviceLog& device,
                    const std::vector<Copy>& copies) {
  std::map<std::size_t, std::size_t> extra_copies;
  for (const Copy& copy : copies) ++extra_copies[copy.reading];
  const auto [worst, extra] =
      *std::ranges::max_element(extra_copies, {}, [](const auto& entry) { return entry.second; });
  const Reading& reading = device.readings[worst];
  const Duration first = copies.front().stored.t;
  const Duration last = copies.back().stored.t;
  return {std::string{device.name},
          first,
          last,
          fmt::format("{} had {} stored again {}, with {} of reading {}", device.name,
                      counted(extra_copies.size(), "reading"), during(first, last),
                      counted(extra, "extra copy", "extra copies"),
                      quoted_field(index, reading.made.event, "id")),
          {reading.made.event, reading.stored.value_or(reading.made).event,
           std::ranges::find(copies, worst, &Copy::reading)->stored.event}};
}

// One problem for each outage that duplicates follow.
void judge_duplicates(Tally& tally, const HistoryIndex& index, const DeviceLog& device) {
  std::map<const Outage*, std::vector<Copy>> by_outage_before;
  for (const Copy& copy : device.duplicates)
    by_outage_before[device.link.latest_outage(copy.stored.t)].push_back(copy);
  for (const auto& [before, copies] : by_outage_before)
    tally.fail(duplication(index, device, copies));
  if (device.possible_duplicates.empty()) return;
  const Moment first = device.possible_duplicates.front();
  const Moment last = device.possible_duplicates.back();
  tally.undecided({std::string{device.name},
                   first.t,
                   last.t,
                   fmt::format("{} may have had no reading stored twice {}, but {}", device.name,
                               during(first.t, last.t), reason_for(Doubt::namesake)),
                   {first.event, last.event}});
}

}  // namespace

Finding consistent_data(const HistoryIndex& index, const Expectations& expect) {
  Tally tally;
  std::size_t duplicates = 0;
  std::size_t compared = 0;
  for (const auto& [name, device] : index.devices) {
    judge_values(tally, index, device, compared);
    judge_origins(tally, index, device);
    judge_online_readings(tally, device);
    if (!expect.duplicates_allowed) judge_duplicates(tally, index, device);
    duplicates += device.duplicates.size();
  }
  const std::size_t readings = tally.passed();
  for (const auto& [name, device] : index.devices) {
    judge_commands(tally, index, expect, device);
    judge_settings(tally, index, expect, device);
  }

  std::vector<std::string> passed;
  if (readings > 0) {
    const std::string values =
        compared == readings ? " unaltered"
        : compared == 0      ? " (no values to compare)"
                             : fmt::format(" ({} with no value to compare)", readings - compared);
    passed.push_back(
        counted(readings, "reading") + " stored" + values + ", " +
        (duplicates == 0 ? "none twice" : "with " + counted(duplicates, "allowed duplicate")));
  }
  if (const std::size_t arrived = tally.passed() - readings; arrived > 0)
    passed.push_back(counted(arrived, "command or setting", "commands and settings") + " arrived");
  return tally.conclude(joined(passed, "; "), "no reading was stored");
}

}  // namespace notspot::checks
