// The goals that a run reached. A crossing counts only if its own device lost its link in it.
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

// The fields of a record that have these names.
struct RunTrail {
  const std::vector<std::string>& path;
  const std::vector<std::string>& link_devices;
};

// Ascending.
std::vector<Goal> goals_reached(const Scenario& scenario, const Zones& zones, const GoalSet& goals,
                                const Path& path, const RunTrail& trail);

}  // namespace notspot
