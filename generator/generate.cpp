#include "generator/generate.h"

#include "generator/task.h"

namespace notspot {

Suite generate_suite(const Scenario& scenario, const Zones& zones, const GenerateOptions& options) {
  const generator::Task task{
      .process = scenario.process,
      .zones = zones,
      .criterion = scenario.criterion,
      .goals = goals_of(zones, scenario.criterion),
      .step_costs = std::vector<generator::Cost>(scenario.process.steps.size(), 1),
      .seed = options.seed};
  Suite suite{.criterion = scenario.criterion, .threshold = zones.threshold, .algorithm = "spc"};
  generator::Budget budget{generator::Budget::unlimited};
  for (Path& path : generator::shortest_path_composition(task, budget).paths)
    suite.tests.push_back({"T" + std::to_string(suite.tests.size() + 1), std::move(path)});
  suite.total_cost = static_cast<std::int64_t>(count_steps(suite.tests));
  return suite;
}

std::size_t count_steps(const std::vector<TestCase>& tests) {
  std::size_t steps = 0;
  for (const TestCase& test : tests) steps += test.path.steps.size();
  return steps;
}

std::vector<Path> paths_of(const std::vector<TestCase>& tests) {
  std::vector<Path> paths;
  paths.reserve(tests.size());
  for (const TestCase& test : tests) paths.push_back(test.path);
  return paths;
}

}  // namespace notspot
