#include "generator/goals_reached.h"

#include <algorithm>

#include "base/lists.h"

namespace notspot {
namespace {

// For each step, whether a link was down in it.
std::vector<bool> steps_offline(const std::vector<std::string>& steps,
                                const std::vector<std::string>& trail) {
  std::vector<bool> offline;
  int links_down = 0;
  for (const std::string& entry : trail) {
    if (offline.size() < steps.size() && entry == steps[offline.size()]) {
      offline.push_back(links_down > 0);
    } else if (entry == "link-down") {
      ++links_down;
      if (!offline.empty()) offline.back() = true;
    } else if (entry == "link-up") {
      --links_down;
    }
  }
  offline.resize(steps.size());
  return offline;
}

}  // namespace

std::vector<Goal> goals_reached(const Scenario& scenario, const Zones& zones, const GoalSet& goals,
                                const Path& path, const std::vector<std::string>& trail) {
  std::vector<Goal> reached = goals.met_by(path);
  if (!may_cross_online(scenario)) return reached;
  std::erase_if(reached, [](const Goal& goal) { return goal.kind < Goal::Kind::step; });
  const std::vector<bool> offline = steps_offline(step_names(scenario.process, path.steps), trail);
  for (const Crossing& crossing : crossings_of(path, zones)) {
    const auto first = static_cast<std::ptrdiff_t>(crossing.first);
    const auto last = static_cast<std::ptrdiff_t>(crossing.last);
    if (std::count(offline.begin() + first, offline.begin() + last + 1, true) == 0) continue;
    for (const Goal& goal :
         goals.met_by({{path.steps.begin() + first, path.steps.begin() + last + 1},
                       {path.transitions.begin() + first, path.transitions.begin() + last}}))
      reached.push_back(goal);
  }
  sort_uniquely(reached);
  return reached;
}

}  // namespace notspot
