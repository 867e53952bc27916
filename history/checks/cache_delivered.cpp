#include <fmt/core.h>

#include "history/checks/cached_readings.h"
#include "history/checks/checks.h"

namespace notspot::checks {

Finding cache_delivered(const HistoryIndex& index, const Expectations& expect) {
  const std::string limit = format_duration(expect.cache_delivered_within);
  Tally tally = tally_cached_readings(
      index, expect, [&](const DeviceLog& device, const Outage& outage, const Readings& lost) {
        const Duration deadline = device.way().delivery_deadline(outage.begin).value_or(index.end);
        return fmt::format("{} had not delivered {} in {} by {}, when its link had been up for {}",
                           device.name, readings_made(lost), the_outage(outage),
                           format_clock(deadline), limit);
      });
  const std::string when =
      index.any_collected() ? "by the end of the run" : "within " + limit + " of the return";
  return tally.conclude(
      fmt::format("{} made offline arrived {}", counted(tally.passed(), "reading"), when),
      no_cached_readings(expect));
}

}  // namespace notspot::checks
