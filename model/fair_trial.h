// Refuses trials whose verdict would not mean what it says.
#pragma once

#include <vector>

#include "model/schedule.h"

namespace notspot {

// Throws InputError for a kind of outage that has no outage to shape, and for a restart that keeps
// the software stopped through a check's whole limit.
void check_fairness(const Scenario& scenario, const Trial& trial,
                    const std::vector<Crossing>& crossings, const std::vector<Visit>& visits);

// Whether the checks take it for a time in which nothing can be delivered.
bool stops_back_end(const Scenario& scenario, const Restart& restart);

// Whether software meets a fault on a path through the steps, even if its link stays up.
bool is_disrupted(const Scenario& scenario, const std::vector<StepId>& steps);

// What is left of the variations on a path with no crossing to shape, each once.
std::vector<Variation> variations_without_crossing(const Scenario& scenario,
                                                   const std::vector<Variation>& variations);

}  // namespace notspot
