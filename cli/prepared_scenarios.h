// The scenarios that 'run' was given, ready to be run as one campaign.
#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "controller/prepared_scenario.h"
#include "executors/options.h"

namespace notspot {

// Throws InputError where they cannot share a campaign. Warns of rules that will not be used.
void check_shared_campaign(const std::vector<Scenario>& scenarios);

class PreparedScenarios {
 public:
  // Throws InputError where one cannot be run. `options.replayed` is the whole campaign's folder.
  PreparedScenarios(std::vector<Scenario> scenarios, const ExecutorOptions& options);

  const std::deque<PreparedScenario>& parts() const { return parts_; }
  Executor& executor() const { return joint_ ? *joint_ : *parts_.front().executor; }

  // With the test cases of each.
  Campaign campaign(std::vector<std::vector<TestCase>> tests, CampaignOptions options) const;
  Campaign resumed(CampaignResults earlier, CampaignOptions options) const {
    return parts_.front().resumed(std::move(earlier), std::move(options));
  }

 private:
  std::deque<PreparedScenario> parts_;
  std::unique_ptr<Executor> joint_;
};

}  // namespace notspot
