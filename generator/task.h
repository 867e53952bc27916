// What an algorithm is asked, and what it answers.
#pragma once

#include <vector>

#include "base/random.h"
#include "generator/budget.h"
#include "generator/coverage.h"
#include "generator/graph.h"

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
};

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
