#include <fmt/core.h>

#include "history/checks/cached_readings.h"
#include "history/checks/checks.h"
#include "history/measurements.h"

namespace notspot::checks {

Finding cache_holds(const HistoryIndex& index, const Expectations& expect) {
  Tally tally = tally_cached_readings(
      index, expect, [](const DeviceLog& device, const Outage& outage, const Readings& lost) {
        return fmt::format("{} lost {} in {}", device.name, readings_made(lost),
                           the_outage(outage));
      });
  Finding finding = tally.conclude(counted(tally.passed(), "reading") + " made offline, none lost",
                                   no_cached_readings(expect));
  if (const auto held = measure_cache(index)) {
    finding.summary += "; the cache held ";
    if (!held->overflowed) finding.summary += "at least ";
    const bool nothing = held->overflowed && held->length == Duration::zero();
    finding.summary += nothing ? "nothing" : format_duration(held->length);
  }
  return finding;
}

}  // namespace notspot::checks
