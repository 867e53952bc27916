#include <fmt/core.h>

#include <algorithm>

#include "history/checks/cached_readings.h"
#include "history/checks/checks.h"
#include "history/event_form.h"
#include "history/measurements.h"

namespace notspot::checks {
namespace {

// A limit that nothing was measured against must not pass.
void judge_memory(Tally& tally, const HistoryIndex& index, double limit) {
  bool measured = false;
  for (const auto& [name, device] : index.devices) {
    const auto bytes = [&](EventId id) {
      return number_field(index.events[id], "bytes").value_or(0);
    };
    if (device.memory.empty()) continue;
    measured = true;
    const EventId peak = std::ranges::max(device.memory, {}, bytes);
    if (bytes(peak) <= limit) continue;
    const Duration t = index.events[peak].t;
    tally.fail({std::string{name},
                t,
                t,
                fmt::format("{} held {} of memory at {}; the limit is {}", name,
                            format_size(bytes(peak)), format_clock(t), format_size(limit)),
                {peak}});
  }
  if (!measured && !tally.empty())
    tally.undecided({.message = "the software logs no memory events to hold against the limit"});
}

}  // namespace

Finding cache_holds(const HistoryIndex& index, const Expectations& expect) {
  Tally tally = tally_cached_readings(
      index, expect, [](const DeviceLog& device, const Outage& outage, const Readings& lost) {
        return fmt::format("{} lost {} in {}", device.name, readings_made(lost),
                           the_outage(outage));
      });
  if (expect.cache_holds_memory)
    judge_memory(tally, index, static_cast<double>(*expect.cache_holds_memory));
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
