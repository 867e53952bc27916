#include "history/checks/cached_readings.h"

#include <fmt/core.h>

namespace notspot::checks {

Tally tally_cached_readings(const HistoryIndex& index, const Expectations& expect,
                            const LossWording& describe_loss) {
  // Two programs' lines may be stamped out of order.
  constexpr Duration stamping_error = std::chrono::seconds{5};
  Tally tally;
  for (const auto& [name, device] : index.devices) {
    for (const Outage& outage : device.link.outages()) {
      if (outage.length() > expect.cache_holds_for) continue;
      Readings lost;
      Readings pending;
      Readings stale;
      for (const Reading& reading : device.readings_made_in(outage)) {
        if (reading.stored && reading.stored->t + stamping_error < outage.begin)
          stale.push_back(&reading);
        else if (reading.fate == Fate::stored)
          tally.pass();
        else
          (reading.fate == Fate::lost ? lost : pending).push_back(&reading);
      }
      if (!lost.empty()) {
        const std::string message = describe_loss(device, outage, lost) + late_arrivals(lost);
        tally.fail(problem_in(device, &outage, problem_with(lost, message)));
      }
      if (!stale.empty()) {
        const std::string message = fmt::format(
            "{} had {} in {} stored before it began: the copies are stale, or a log is buffered",
            name, readings_made(stale), the_outage(outage));
        tally.undecided(problem_in(device, &outage, problem_with(stale, message)));
      }
      if (!pending.empty()) {
        const std::string message = fmt::format(
            "{} had yet to deliver {} in {} when the run ended, before its link had been up for {}",
            name, readings_made(pending), the_outage(outage),
            format_duration(expect.cache_delivered_within));
        tally.undecided(problem_in(device, &outage, problem_with(pending, message)));
      }
    }
  }
  return tally;
}

std::string no_cached_readings(const Expectations& expect) {
  return "no reading was made in an outage of up to " + format_duration(expect.cache_holds_for);
}

}  // namespace notspot::checks
