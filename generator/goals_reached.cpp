#include "generator/goals_reached.h"

#include <algorithm>
#include <map>

#include "base/lists.h"
#include "model/path_parts.h"

namespace notspot {
namespace {

// For each step, whether the link of its device, or of one of that fleet, was down in it.
std::vector<bool> steps_offline(const Scenario& scenario, const Path& path, const RunTrail& trail) {
  std::map<std::string_view, std::string_view> fleet_of;
  for (const Device& device : scenario.devices) fleet_of[device.name] = declared_name(device);
  std::vector<bool> offline;
  std::map<std::string_view, int> links_down;
  const auto step_at = [&](std::size_t position) -> const Step& {
    return scenario.process.steps[path.steps[position]];
  };
  const auto is_down_in = [&](std::size_t position) {
    const std::string& owner = declared_name(scenario.devices[step_at(position).device]);
    return links_down[trail.link_devices.empty() ? std::string_view{} : owner] > 0;
  };
  std::size_t links = 0;
  for (const std::string& entry : trail.path) {
    if (offline.size() < path.steps.size() && entry == step_at(offline.size()).name) {
      offline.push_back(is_down_in(offline.size()));
    } else if (entry == "link-down" || entry == "link-up") {
      const bool named = links < trail.link_devices.size();
      links_down[named ? fleet_of[trail.link_devices[links++]] : std::string_view{}] +=
          entry == "link-down" ? 1 : -1;
      if (!offline.empty() && is_down_in(offline.size() - 1)) offline.back() = true;
    }
  }
  offline.resize(path.steps.size());
  return offline;
}

}  // namespace

std::vector<Goal> goals_reached(const Scenario& scenario, const Zones& zones, const GoalSet& goals,
                                const Path& path, const RunTrail& trail) {
  std::vector<Goal> reached = goals.met_by(path);
  if (!may_cross_online(scenario)) return reached;
  std::erase_if(reached, [](const Goal& goal) { return goal.kind < Goal::Kind::step; });
  const std::vector<bool> offline = steps_offline(scenario, path, trail);
  for (const Crossing& crossing : crossings_of(path, zones)) {
    const auto first = static_cast<std::ptrdiff_t>(crossing.first);
    const auto last = static_cast<std::ptrdiff_t>(crossing.last);
    if (std::count(offline.begin() + first, offline.begin() + last + 1, true) == 0) continue;
    for (const Goal& goal : goals.met_by(path_between(path, crossing.first, crossing.last)))
      reached.push_back(goal);
  }
  sort_uniquely(reached);
  return reached;
}

}  // namespace notspot
