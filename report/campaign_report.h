// A campaign, for people.
#pragma once

#include <string>

#include "results/record.h"

namespace notspot {

struct SummaryOptions {
  bool colour = false;
  std::string program = "notspot";  // How the commands that it suggests begin.
};

// Zones, coverage, verdicts by check, and the command that replays each failure.
std::string campaign_summary(const CampaignResults& results, const SummaryOptions& options);

// One self-contained page. Reads the histories from the result folder.
std::string campaign_page(const CampaignResults& results, const SummaryOptions& options);

}  // namespace notspot
