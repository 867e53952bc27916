#include "cli/announce_length.h"

#include <fmt/core.h>

#include "cli/console.h"

namespace notspot {
namespace {

// An estimate should not look exact.
std::string roughly(Duration duration) {
  using std::chrono::minutes;
  if (duration >= minutes{5}) return format_duration(std::chrono::round<minutes>(duration));
  return format_duration(std::chrono::ceil<std::chrono::seconds>(duration));
}

}  // namespace

void announce_length(const Estimate& estimate, const Scenario& scenario) {
  const double speed = has_programs(scenario) ? scenario.programs.speed : 1;
  const auto longest_in_real_time = std::chrono::ceil<Duration>(estimate.longest_run * speed);
  if (std::max(estimate.total, longest_in_real_time) < std::chrono::seconds{10}) return;
  std::string text = fmt::format("This will take about {}: {}", roughly(estimate.total),
                                 counted(estimate.runs, "run"));
  if (estimate.side_by_side > 1) text += fmt::format(", {} at a time", estimate.side_by_side);
  if (speed > 1) {
    text += fmt::format(", at speed {}. Confirming a failure at speed 1 takes up to {} more", speed,
                        roughly(longest_in_real_time));
  }
  print_note(text + ".");
  if (has_programs(scenario) && scenario.programs.clock == ClockKind::real &&
      longest_in_real_time >= std::chrono::minutes{2})
    print_note("With 'clock: virtual' in the scenario, the programs' idle time would be skipped.");
}

}  // namespace notspot
