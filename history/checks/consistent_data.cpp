#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.h"
#include "history/checks/checks.h"
#include "history/checks/downstream.h"
#include "history/checks/tally.h"
#include "history/checks/wording.h"
#include "history/json_text.h"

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

void judge_values(Tally& tally, const HistoryIndex& index, const DeviceLog& device) {
  Readings altered;
  std::string example;
  for (const Reading& reading : device.readings) {
    if (!reading.stored) continue;
    const auto made = index.events[reading.made.event].field("value");
    const auto kept = index.events[reading.stored->event].field("value");
    if (!made || !kept || same_value(*made, *kept)) {
      tally.pass();
      continue;
    }
    if (altered.empty())
      example = fmt::format("reading {} was {} and was stored as {}",
                            quoted_field(index, reading.made.event, "id"),
                            quoted_field(index, reading.made.event, "value"),
                            quoted_field(index, reading.stored->event, "value"));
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
void judge_online_losses(Tally& tally, const DeviceLog& device) {
  std::map<const Outage*, Readings> by_outage_before;
  for (const Reading& reading : device.readings)
    if (reading.fate == Fate::lost && !reading.made_offline)
      by_outage_before[device.link.latest_outage(reading.made.t)].push_back(&reading);
  for (const auto& [before, lost] : by_outage_before) {
    const std::string message = fmt::format("{} lost {} while its link was up{}", device.name,
                                            readings_made(lost), late_arrivals(lost));
    tally.fail(problem_in(device, nullptr, problem_with(lost, message)));
  }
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
}

}  // namespace

Finding consistent_data(const HistoryIndex& index, const Expectations& expect) {
  Tally tally;
  std::size_t duplicates = 0;
  for (const auto& [name, device] : index.devices) {
    judge_values(tally, index, device);
    judge_origins(tally, index, device);
    judge_online_losses(tally, device);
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
    passed.push_back(
        counted(readings, "reading") + " stored unaltered, " +
        (duplicates == 0 ? "none twice" : "with " + counted(duplicates, "allowed duplicate")));
  }
  if (const std::size_t arrived = tally.passed() - readings; arrived > 0)
    passed.push_back(counted(arrived, "command or setting", "commands and settings") + " arrived");
  return tally.conclude(joined(passed, "; "), "no reading was stored");
}

}  // namespace notspot::checks
