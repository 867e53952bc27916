// A scenario with all that running it takes. Every campaign is made from one.
#pragma once

#include <memory>
#include <vector>

#include "controller/campaign.h"

namespace notspot {

struct PreparedScenario {
  // Throws InputError where it cannot be run. With no factory, there is no executor.
  PreparedScenario(Scenario given, const ExecutorFactory& make_executor);
  PreparedScenario(const PreparedScenario&) = delete;
  PreparedScenario& operator=(const PreparedScenario&) = delete;

  // How many runs keep that many cores busy.
  std::size_t jobs_for(std::size_t cores) const {
    return cores * executor->crowding().runs_per_core;
  }

  Campaign campaign(const std::vector<TestCase>& tests, CampaignOptions options) const {
    return {scenario, zones, tests, std::move(options)};
  }
  Campaign resumed(CampaignResults earlier, CampaignOptions options) const;

  Scenario scenario;
  Zones zones;
  std::unique_ptr<Executor> executor;
};

}  // namespace notspot
