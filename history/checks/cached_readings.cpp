#include "history/checks/cached_readings.h"

#include <fmt/core.h>

namespace notspot::checks {

Tally tally_cached_readings(const HistoryIndex& index, const Expectations& expect,
                            const LossWording& describe_loss) {
  Tally tally;
  for (const auto& [name, device] : index.devices) {
    for (const Outage& outage : device.way().outages()) {
      if (outage.length() > expect.cache_holds_for) continue;
      Readings lost;
      Readings pending;
      Doubted doubted;
      for (const Reading& reading : device.readings_made_in(outage)) {
        if (reading.standing == Standing::delivered)
          tally.pass(reading.count);
        else if (reading.standing == Standing::undecidable)
          doubted[reading.doubt].push_back(&reading);
        else
          (reading.standing == Standing::lost ? lost : pending).push_back(&reading);
      }
      if (!lost.empty()) {
        const std::string message = describe_loss(device, outage, lost) + late_arrivals(lost) +
                                    circumstances_of_loss(device, lost);
        tally.fail(problem_in(device, &outage, problem_with(lost, message)));
      }
      for (const auto& [doubt, readings] : doubted)
        tally.undecided(problem_in(device, &outage,
                                   doubt_about(device, readings, " in " + the_outage(outage))));
      if (!pending.empty()) {
        const std::string message = fmt::format(
            "{} had yet to deliver {} in {} when the run ended, before its link had been up for "
            "{}{}",
            name, readings_made(pending), the_outage(outage),
            format_duration(expect.cache_delivered_within), run_longer);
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
