#include "controller/prepared_scenario.h"

#include "controller/scenario_rules.h"

namespace notspot {

PreparedScenario::PreparedScenario(Scenario given, const ExecutorFactory& make_executor)
    : scenario{std::move(given)}, zones{find_zones(scenario.process, scenario.threshold)} {
  if (!make_executor) return;
  rules_of(scenario);  // A bad rule is refused under any strategy, and before the slow parts.
  executor = make_executor(scenario, zones);
  executor->complete(scenario);
}

Campaign PreparedScenario::resumed(CampaignResults earlier, CampaignOptions options) const {
  earlier.scenario = scenario;
  return {earlier, zones, std::move(options)};
}

}  // namespace notspot
