#include "generator/completion.h"

#include <set>

#include "generator/routes.h"

namespace notspot::generator {
namespace {

Task counting_steps(Task task) {
  task.step_costs.assign(task.step_costs.size(), 1);
  task.likely_arcs.clear();
  return task;
}

}  // namespace

std::vector<UnfitGoal> remove_unfit_goals(Task& task) {
  if (task.max_length == any_length) return {};
  const Network network{counting_steps(task)};
  const CrossingRoutes routes{network};
  std::vector<UnfitGoal> unfit;
  std::vector<Goal> fit;
  for (std::size_t i = 0; i < task.goals.size(); ++i) {
    const std::size_t steps = routes.length_through(network.goal_arcs()[i]);
    if (steps > task.max_length)
      unfit.push_back({task.goals[i], steps});
    else
      fit.push_back(task.goals[i]);
  }
  task.goals = std::move(fit);
  return unfit;
}

void complete_paths(const Task& task, std::vector<Path>& paths) {
  Task rest = counting_steps(task);
  rest.goals = goals_missed(task, paths);
  if (rest.goals.empty()) return;
  Budget budget{Budget::unlimited};
  std::vector<Path> composed = shortest_path_composition(rest, budget).paths;
  rest.goals = goals_missed(rest, composed);
  std::move(composed.begin(), composed.end(), std::back_inserter(paths));
  if (rest.goals.empty()) return;

  // A border can be visited within the limit even though no crossing from it or to it fits.
  const Network network{rest};
  const CrossingRoutes routes{network};
  std::set<Goal> met;
  for (std::size_t i = 0; i < rest.goals.size(); ++i) {
    if (met.contains(rest.goals[i])) continue;
    paths.push_back(network.path_of(routes.cheapest_through(network.goal_arcs()[i])));
    for (const Goal& goal : goals_met(task, paths.back())) met.insert(goal);
  }
}

}  // namespace notspot::generator
