#include "generator/thresholds.h"

#include <algorithm>
#include <optional>
#include <set>

namespace notspot {

std::vector<double> changing_thresholds(const Process& process) {
  // Nothing is limited at threshold 1, so this only finds what lies on a start-to-end path.
  const Zones live = find_zones(process, 1);
  // A part stops being limited when the threshold reaches its outage.
  std::set<double> thresholds{0};
  for (StepId step = 0; step < process.steps.size(); ++step)
    if (live.live_step[step]) thresholds.insert(process.steps[step].outage);
  for (TransitionId id = 0; id < process.transitions.size(); ++id)
    if (live.live_transition[id]) thresholds.insert(process.transitions[id].outage);
  return {thresholds.begin(), thresholds.end()};
}

void sweep_thresholds(const Scenario& scenario, const std::function<GenerateOptions()>& options,
                      const std::function<void(const Zones&, const Suite&)>& show) {
  const auto alike = [](const Zone& a, const Zone& b) {
    return a.steps == b.steps && a.pairs == b.pairs;
  };
  std::vector<Zone> last_zones;
  std::optional<std::int64_t> last_cost;
  for (const double threshold : changing_thresholds(scenario.process)) {
    Zones zones = find_zones(scenario.process, threshold);
    const Suite suite = generate_suite(scenario, zones, options());
    if (suite.total_cost == last_cost && std::ranges::equal(zones.zones, last_zones, alike))
      continue;
    show(zones, suite);
    last_zones = std::move(zones.zones);
    last_cost = suite.total_cost;
  }
}

}  // namespace notspot
