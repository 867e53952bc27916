#include "generator/thresholds.h"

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

}  // namespace notspot
