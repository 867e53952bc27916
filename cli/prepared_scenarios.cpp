#include "cli/prepared_scenarios.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/lists.h"
#include "base/text/text.h"
#include "cli/console.h"
#include "controller/joint_executor.h"
#include "executors/factory.h"
#include "model/written_suite.h"
#include "results/parts.h"

namespace notspot {

void check_shared_campaign(const std::vector<Scenario>& scenarios) {
  constexpr std::size_t most_scenarios = 100;  // Each gets a report of its own.
  if (scenarios.size() > most_scenarios)
    throw InputError{{scenarios[most_scenarios].source.file},
                     fmt::format("the campaign is over the limit of {} scenarios", most_scenarios),
                     "name them in a study, and use 'notspot batch'"};
  const auto wording = [](const RuleSpec& rule) { return std::pair{rule.name, rule.select.value}; };
  std::set<std::string> names;
  for (const Scenario& scenario : scenarios) {
    const Location where{scenario.source.file};
    if (scenarios.size() > 1 && written_suite_of(scenario))
      throw InputError{where,
                       "TTCN-3 testcases build on each other, and so cannot share a campaign",
                       "run this scenario alone"};
    if (!names.insert(scenario.name).second)
      throw InputError{where, fmt::format("two scenarios are named '{}'", printable(scenario.name)),
                       "give each its own 'name'"};
    if (!scenario.rules.empty() &&
        !std::ranges::equal(scenario.rules, scenarios.front().rules, {}, wording, wording))
      print_warning({where, "the campaign follows the rules of its first scenario, and not these",
                     "name this scenario first, or give all the same with --set rules=..."});
  }
}

PreparedScenarios::PreparedScenarios(std::vector<Scenario> scenarios,
                                     const ExecutorOptions& options) {
  std::vector<Executor*> executors;
  for (Scenario& scenario : scenarios) {
    ExecutorOptions own = options;
    if (scenarios.size() > 1 && !own.replayed.empty()) own.replayed /= part_path(parts_.size());
    executors.push_back(
        parts_.emplace_back(std::move(scenario), executor_factory(own)).executor.get());
  }
  if (executors.size() > 1) joint_ = joint_executor(std::move(executors));
}

Campaign PreparedScenarios::campaign(std::vector<std::vector<TestCase>> tests,
                                     CampaignOptions options) const {
  const auto scenarios = mapped(parts_, [](const auto& part) { return &part.scenario; });
  return {scenarios, parts_.front().zones, std::move(tests), std::move(options)};
}

}  // namespace notspot
