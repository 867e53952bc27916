// Results as JUnit XML, which CI servers show.
#pragma once

#include <string>

#include "report/campaign_report.h"
#include "results/outcome.h"

namespace notspot {

// A test case for each run. It is free of failures and errors only if the campaign passed.
std::string campaign_junit(const CampaignResults& results, const SummaryOptions& options);

// One test case, for what has no runs to show.
std::string outcome_junit(const std::string& scenario, const std::string& name,
                          const Outcome& outcome, const std::string& details = {});

}  // namespace notspot
