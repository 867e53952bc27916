// What an algorithm is asked, and what it answers.
#pragma once

#include <memory>
#include <vector>

#include "base/random.h"
#include "generator/budget.h"
#include "generator/goal_graph.h"

namespace notspot::generator {

inline constexpr std::size_t any_length = SIZE_MAX / 4;

struct Task {
  const Process& process;
  const Zones& zones;
  Criterion criterion = Criterion::all_border_pairs;
  std::vector<Goal> goals;       // Ascending. Each fits on some test case.
  std::vector<Cost> step_costs;  // By StepId.
  std::size_t max_length = any_length;
  AntSettings aco;
  Seed seed = 1;
  // Without one, the process has no guards and `criterion` is the only one, and about borders.
  std::shared_ptr<const GoalGraph> graph;
  std::vector<ArcId> likely_arcs;  // Ascending. Of a goal's arcs in it, the one to aim for.
};

inline std::vector<Goal> goals_met(const Task& task, const Path& path) {
  return task.graph ? task.graph->goals.met_by(path)
                    : notspot::goals_met(task.zones, task.criterion, path);
}

inline std::vector<Goal> goals_missed(const Task& task, const std::vector<Path>& paths) {
  return goals_left(task.goals, paths, [&](const Path& path) { return goals_met(task, path); });
}

// An algorithm that runs out of work may leave goals unmet: see complete_paths.
struct Answer {
  std::vector<Path> paths;
  Cost lower_bound = 0;  // Zero where the algorithm proves nothing.
};

Answer shortest_path_composition(const Task& task, Budget& budget);
Answer ant_colony(const Task& task, Budget& budget);
Answer enforced_prime_paths(const Task& task, Budget& budget);
Answer exact_search(const Task& task, Budget& budget);

// What balance alone costs, for the algorithms that prove nothing themselves.
Cost quick_lower_bound(const Task& task);

}  // namespace notspot::generator
