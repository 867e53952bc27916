// Test cases for a scenario that has no zone, but whose geometry or traces take links away, or
// that has other faults: a restart, a moved name, a retired server or a NAT.
#pragma once

#include <vector>

#include "generator/generate.h"

namespace notspot {

// Of some paths that take every transition between them, those that meet an outage. With traces
// alone the paths only visit every step, since the way to a step then makes no difference. Throws
// InputError past the limit on their length.
std::vector<TestCase> field_tests(const Scenario& scenario, const Zones& zones);

// The generated suite, which has these where its criteria need a zone and there is none. Or else
// the written one.
Suite suite_to_run(const Scenario& scenario, const Zones& zones, Seed seed);

}  // namespace notspot
