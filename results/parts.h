// A campaign over several scenarios has one log. Each scenario's share of it is a part, which
// reports, replays and shrinking take as a campaign of its own.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "results/record.h"

namespace notspot {

// "depot/T1": of a test case or a coverage item, where there are several scenarios.
std::string name_in_campaign(const Scenario& scenario, const std::string& name);

// Sets the trials, given the test cases of each scenario. Throws InputError past the limit.
void list_trials(CampaignResults& results, const std::vector<std::vector<TestCase>>& tests);

// "by-scenario/1" for the first.
std::filesystem::path part_path(std::size_t scenario);
// Where a part, or a campaign of one scenario, keeps its report and what its replays need.
std::filesystem::path own_folder(const CampaignResults& results);

// Its runs keep their numbers.
CampaignResults part_of(const CampaignResults& results, std::size_t scenario);
// The one part of a campaign of one scenario is that campaign.
void for_each_part(const CampaignResults& results,
                   const std::function<void(const CampaignResults&)>& visit);

}  // namespace notspot
