#include "history/checks/wording.h"

#include <fmt/core.h>

#include <algorithm>

namespace notspot::checks {

std::string during(Duration from, Duration to) {
  const std::string first = format_clock(from);
  const std::string last = format_clock(to);
  return first == last ? "at " + first : first + "-" + last;
}

std::string the_outage(const Outage& outage) {
  if (outage.entry.empty() || outage.exit.empty())
    return fmt::format("the outage of {}-{}", format_clock(outage.begin), format_clock(outage.end));
  if (outage.entry == outage.exit) return fmt::format("the outage at {}", outage.entry);
  return fmt::format("the outage from {} to {}", outage.entry, outage.exit);
}

std::string readings_made(const Readings& readings) {
  const auto due = static_cast<std::size_t>(std::ranges::count_if(readings, &Reading::only_due));
  std::string text = counted(readings.size(), "reading") +
                     (due == readings.size() ? " due " : " made ") +
                     during(readings.front()->made.t, readings.back()->made.t);
  if (due == 0) return text;
  return text + (due == readings.size() ? " (never logged)"
                                        : fmt::format(" ({} of them due and never logged)", due));
}

std::string late_arrivals(const Readings& readings) {
  std::size_t late = 0;
  Duration last = Duration::min();
  for (const Reading* reading : readings) {
    if (!reading->stored) continue;
    ++late;
    last = std::max(last, reading->stored->t);
  }
  if (late == 0) return {};
  if (readings.size() == 1) return "; it did arrive, but late, at " + format_clock(last);
  return fmt::format("; {} of them did arrive, but late, by {}",
                     late == readings.size() ? "all" : std::to_string(late), format_clock(last));
}

Problem problem_with(const Readings& readings, std::string message) {
  Problem problem{.from = readings.front()->made.t,
                  .to = readings.back()->made.t,
                  .message = std::move(message)};
  for (const Reading* reading : {readings.front(), readings.back()}) {
    problem.evidence.push_back(reading->made.event);
    if (reading->stored) problem.evidence.push_back(reading->stored->event);
  }
  return problem;
}

}  // namespace notspot::checks
