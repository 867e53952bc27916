// The goals that a run reached. A crossing counts only if a link went down in it.
#pragma once

#include <string>
#include <vector>

#include "generator/goal_set.h"
#include "model/scenario.h"

namespace notspot {

// Otherwise a link goes down in every crossing.
inline bool may_cross_online(const Scenario& scenario) {
  return scenario.outages == OutageMode::sampled || scenario.outages == OutageMode::field;
}

// Ascending. `trail` is a record's `path`.
std::vector<Goal> goals_reached(const Scenario& scenario, const Zones& zones, const GoalSet& goals,
                                const Path& path, const std::vector<std::string>& trail);

}  // namespace notspot
