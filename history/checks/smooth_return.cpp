#include <fmt/core.h>

#include <algorithm>

#include "history/checks/checks.h"
#include "history/checks/tally.h"
#include "history/checks/wording.h"

namespace notspot::checks {
namespace {

struct Return {
  const DeviceLog* device = nullptr;
  const Outage* outage = nullptr;
};

std::vector<Return> returns_in(const HistoryIndex& index) {
  std::vector<Return> returns;
  for (const auto& [name, device] : index.devices)
    for (const Outage& outage : device.way().outages())
      if (outage.restored) returns.push_back({&device, &outage});
  std::ranges::stable_sort(returns, {}, [](const Return& one) { return one.outage->end; });
  return returns;
}

// The return that a reading made online follows: the device's own, unless it has been up all
// through the latest outage of another.
std::optional<Return> return_before(const std::vector<Return>& returns, const DeviceLog& device,
                                    const Outage* own, Duration t) {
  const auto next =
      std::ranges::upper_bound(returns, t, {}, [](const Return& one) { return one.outage->end; });
  if (next != returns.begin() && (!own || own->end < next[-1].outage->begin)) return next[-1];
  return own ? std::optional{Return{&device, own}} : std::nullopt;
}

std::string describe_delays(const DeviceLog& device, const Return& after, const Readings& slow,
                            Duration limit) {
  std::size_t missing = 0;
  Duration longest{};
  for (const Reading* reading : slow) {
    if (reading->stored)
      longest = std::max(longest, reading->stored->t - reading->made.t);
    else
      missing += reading->count;
  }
  const bool own = after.device == &device;
  std::string message = fmt::format(
      "{}{} took over {} to deliver {}, from {} after {}", device.name,
      own ? "" : ", which stayed online,", format_duration(limit), readings_made(slow),
      format_duration(slow.front()->made.t - after.outage->end),
      own ? the_outage(*after.outage) : fmt::format("the return of {}", after.device->name));
  if (longest > Duration::zero()) message += "; the slowest took " + format_duration(longest);
  if (missing > 0) message += fmt::format("; {} never arrived", missing);
  return message;
}

}  // namespace

Finding smooth_return(const HistoryIndex& index, const Expectations& expect) {
  const Duration limit = expect.smooth_return_latency;
  const std::vector<Return> returns = returns_in(index);
  Tally tally;
  for (const auto& [name, device] : index.devices) {
    if (device.collected) continue;
    std::vector<std::pair<Return, Readings>> slow_after;
    Readings unsure;
    for (const Reading& reading : device.readings) {
      const Outage* own = device.way().latest_outage(reading.made.t);
      const Duration up_since = own ? own->end : index.begin;
      if (reading.made_offline || reading.made.t < up_since + expect.smooth_return_after) continue;
      const std::optional<Return> after = return_before(returns, device, own, reading.made.t);
      if (!after) continue;
      const Duration deadline = reading.made.t + limit;
      if (reading.arrived_by <= deadline) {
        tally.pass(reading.count);
      } else if (deadline > index.end || !device.way().up_between(reading.made.t, deadline) ||
                 device.stops.latest_between(reading.made.t, deadline)) {
        continue;
      } else if (reading.arrived_from <= deadline) {
        unsure.push_back(&reading);
      } else {
        if (slow_after.empty() || slow_after.back().first.outage != after->outage)
          slow_after.push_back({*after, {}});
        slow_after.back().second.push_back(&reading);
      }
    }
    if (!unsure.empty()) tally.undecided(doubt_about(device, unsure, " in time"));
    for (const auto& [after, slow] : slow_after)
      tally.fail(problem_in(device, after.outage,
                            problem_with(slow, describe_delays(device, after, slow, limit))));
  }
  if (tally.empty() && index.any_collected()) return tally.conclude({}, std::string{untimed});
  return tally.conclude(
      fmt::format("{} after a return arrived within {}", counted(tally.passed(), "fresh reading"),
                  format_duration(limit)),
      fmt::format("no reading was made {} or more after a return",
                  format_duration(expect.smooth_return_after)));
}

}  // namespace notspot::checks
