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
  if (outage.of_back_end)
    return "the back end's stop " +
           (format_clock(outage.begin) == format_clock(outage.end) ? "" : std::string{"of "}) +
           during(outage.begin, outage.end);
  if (outage.entry.empty() || outage.exit.empty())
    return fmt::format("the outage of {}-{}", format_clock(outage.begin), format_clock(outage.end));
  if (outage.entry == outage.exit) return fmt::format("the outage at {}", outage.entry);
  return fmt::format("the outage from {} to {}", outage.entry, outage.exit);
}

std::string readings_made(const Readings& readings) {
  std::size_t all = 0;
  std::size_t due = 0;
  for (const Reading* reading : readings) {
    all += reading->count;
    if (reading->only_due) due += reading->count;
  }
  std::string text = counted(all, "reading") + (due == all ? " due " : " made ") +
                     during(readings.front()->made.t, readings.back()->made.t);
  if (due == 0) return text;
  return text +
         (due == all ? " (never logged)" : fmt::format(" ({} of them due and never logged)", due));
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

std::string circumstances_of_loss(const DeviceLog& device, const Readings& lost) {
  std::string text;
  if (const Stop* stop = lost.back()->stored ? nullptr : device.restart_after(*lost.back()))
    text = "; the loss ends at the restart at " + format_clock(stop->begin);
  if (const Outage* stop = device.way().latest_outage(lost.back()->made.t);
      stop && stop->of_back_end && stop->end >= lost.front()->made.t)
    text += "; the back end was stopped " + during(stop->begin, stop->end);
  if (std::ranges::count(lost, Doubt::namesake, &Reading::doubt) > 0)
    text += "; ids were used again, so the lost ones may be others with the same ids";
  return text;
}

std::string_view reason_for(Doubt doubt) {
  switch (doubt) {
    case Doubt::stale:
      return "the copies are older than what they copy: they are stale, or a log is buffered; "
             "start "
             "with an empty store, and flush each line";
    case Doubt::own_word:
      return "only the device itself says so, while its link was down; log it where the data "
             "arrives";
    case Doubt::namesake:
    case Doubt::none: break;
  }
  return "ids were used again, and the copies may be of others; log ids that outlast a restart, or "
         "values that differ";
}

Problem doubt_about(const DeviceLog& device, const Readings& readings, std::string_view where) {
  Problem problem = problem_with(
      readings, fmt::format("{} may have delivered {}{}, but {}", device.name,
                            readings_made(readings), where, reason_for(readings.front()->doubt)));
  problem.device = device.name;
  return problem;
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
