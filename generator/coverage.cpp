#include "generator/coverage.h"

#include <algorithm>

#include "base/lists.h"
#include "generator/goal_set.h"

namespace notspot {
namespace {

Goal entry_goal(StepId step) { return {Goal::Kind::entry, {step, step}}; }
Goal exit_goal(StepId step) { return {Goal::Kind::exit, {step, step}}; }

void add_borders_visited(const Zones& zones, const Path& path, std::vector<Goal>& met) {
  for (const StepId step : path.steps) {
    const auto index = zones.zone_of_step[step];
    if (!index) continue;
    const Zone& zone = zones.zones[*index];
    if (std::ranges::binary_search(zone.entries, step)) met.push_back(entry_goal(step));
    if (std::ranges::binary_search(zone.exits, step)) met.push_back(exit_goal(step));
  }
}

}  // namespace

std::vector<Goal> goals_of(const Zones& zones, Criterion criterion) {
  if (!is_about_borders(criterion)) return GoalSet{zones, {criterion}}.goals();
  std::vector<Goal> goals;
  for (const Zone& zone : zones.zones) {
    if (criterion == Criterion::all_border_pairs) {
      for (const BorderPair& pair : zone.pairs) goals.push_back({Goal::Kind::pair, pair});
    } else {
      for (const StepId step : zone.entries) goals.push_back(entry_goal(step));
      for (const StepId step : zone.exits) goals.push_back(exit_goal(step));
    }
  }
  sort_uniquely(goals);
  return goals;
}

std::vector<Goal> goals_met(const Zones& zones, Criterion criterion, const Path& path) {
  if (!is_about_borders(criterion)) return GoalSet{zones, {criterion}}.met_by(path);
  std::vector<Goal> met;
  if (criterion == Criterion::each_border_visited) {
    add_borders_visited(zones, path, met);
  } else {
    for (const Crossing& crossing : crossings_of(path, zones)) {
      if (criterion == Criterion::all_border_pairs) {
        met.push_back({Goal::Kind::pair, crossing.pair});
      } else {
        met.push_back(entry_goal(crossing.pair.entry));
        met.push_back(exit_goal(crossing.pair.exit));
      }
    }
  }
  sort_uniquely(met);
  return met;
}

std::vector<Goal> goals_missed(const Zones& zones, Criterion criterion,
                               const std::vector<Goal>& goals, const std::vector<Path>& paths) {
  if (!is_about_borders(criterion)) return GoalSet{zones, {criterion}}.missed(goals, paths);
  return goals_left(goals, paths,
                    [&](const Path& path) { return goals_met(zones, criterion, path); });
}

std::vector<Goal> goals_left(const std::vector<Goal>& goals, const std::vector<Path>& paths,
                             const std::function<std::vector<Goal>(const Path&)>& met_by) {
  std::vector<bool> is_met(goals.size());
  for (const Path& path : paths) {
    for (const Goal& goal : met_by(path)) {
      const auto found = std::lower_bound(goals.begin(), goals.end(), goal);
      if (found != goals.end() && *found == goal) is_met[found - goals.begin()] = true;
    }
  }
  std::vector<Goal> missed;
  for (std::size_t i = 0; i < goals.size(); ++i)
    if (!is_met[i]) missed.push_back(goals[i]);
  return missed;
}

CoverageItem describe_goal(const Process& process, const Goal& goal) {
  if (goal.kind == Goal::Kind::step) return "step " + process.steps[goal.number].name;
  if (goal.kind == Goal::Kind::transition)
    return "transition " + describe_transition(process, goal.number);
  if (goal.kind > Goal::Kind::transition) return "path number " + std::to_string(goal.number + 1);
  const std::string& entry = process.steps[goal.steps.entry].name;
  if (goal.kind == Goal::Kind::pair)
    return "pair " + entry + " -> " + process.steps[goal.steps.exit].name;
  return (goal.kind == Goal::Kind::entry ? "entry " : "exit ") + entry;
}

std::vector<CoverageItem> items_covered(const Process& process, const Zones& zones,
                                        Criterion criterion, const Path& path) {
  if (!is_about_borders(criterion)) return GoalSet{zones, {criterion}}.items_covered(process, path);
  return mapped(goals_met(zones, criterion, path),
                [&](const Goal& goal) { return describe_goal(process, goal); });
}

Coverage measure_coverage(const Process& process, const Zones& zones, Criterion criterion,
                          const std::vector<Path>& paths) {
  return GoalSet{zones, {criterion}}.measure(process, paths);
}

}  // namespace notspot
