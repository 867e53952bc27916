// How the zones and the suite change with the threshold.
#pragma once

#include <functional>
#include <vector>

#include "generator/generate.h"

namespace notspot {

// Zero, then each threshold at which a step or transition stops being limited. Ascending.
std::vector<double> changing_thresholds(const Process& process);

// Shows threshold zero, and then each at which the zones, their pairs or the suite's cost change.
// `options` is asked anew for each search.
void sweep_thresholds(const Scenario& scenario, const std::function<GenerateOptions()>& options,
                      const std::function<void(const Zones&, const Suite&)>& show);

}  // namespace notspot
