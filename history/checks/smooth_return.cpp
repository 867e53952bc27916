#include <fmt/core.h>

#include <algorithm>

#include "history/checks/checks.h"
#include "history/checks/tally.h"
#include "history/checks/wording.h"

namespace notspot::checks {
namespace {

std::string describe_delays(const DeviceLog& device, const Outage& outage, const Readings& slow,
                            Duration limit) {
  std::size_t missing = 0;
  Duration longest{};
  for (const Reading* reading : slow) {
    if (reading->stored)
      longest = std::max(longest, reading->stored->t - reading->made.t);
    else
      ++missing;
  }
  std::string message = fmt::format(
      "{} took over {} to deliver {}, from {} after {}", device.name, format_duration(limit),
      readings_made(slow), format_duration(slow.front()->made.t - outage.end), the_outage(outage));
  if (missing < slow.size()) message += "; the slowest took " + format_duration(longest);
  if (missing > 0) message += fmt::format("; {} never arrived", missing);
  return message;
}

}  // namespace

Finding smooth_return(const HistoryIndex& index, const Expectations& expect) {
  const Duration limit = expect.smooth_return_latency;
  Tally tally;
  for (const auto& [name, device] : index.devices) {
    if (device.collected) continue;
    std::map<const Outage*, Readings> slow_after;
    for (const Reading& reading : device.readings) {
      const Outage* outage = device.link.latest_outage(reading.made.t);
      if (!outage || reading.made_offline ||
          reading.made.t < outage->end + expect.smooth_return_after)
        continue;
      const Duration deadline = reading.made.t + limit;
      if (reading.stored && reading.stored->t <= deadline)
        tally.pass();
      else if (deadline <= index.end && device.link.up_between(reading.made.t, deadline))
        slow_after[outage].push_back(&reading);
    }
    for (const auto& [outage, slow] : slow_after)
      tally.fail(problem_in(device, outage,
                            problem_with(slow, describe_delays(device, *outage, slow, limit))));
  }
  if (tally.empty() && index.any_collected()) return tally.conclude({}, std::string{untimed});
  return tally.conclude(
      fmt::format("{} after a return arrived within {}", counted(tally.passed(), "fresh reading"),
                  format_duration(limit)),
      fmt::format("no reading was made {} or more after a return",
                  format_duration(expect.smooth_return_after)));
}

}  // namespace notspot::checks
