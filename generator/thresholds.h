// How the zones and the suite change with the threshold.
#pragma once

#include <vector>

#include "model/zones.h"

namespace notspot {

// Zero, then each threshold at which a step or transition stops being limited. Ascending.
std::vector<double> changing_thresholds(const Process& process);

}  // namespace notspot
