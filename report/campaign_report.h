// A campaign, for people.
#pragma once

#include <map>
#include <string>

#include "results/record.h"

namespace notspot {

// A failure made small.
struct ShrunkNote {
  std::string size;            // "3 steps, 1 outage of 31 s, 2 devices".
  std::string command;         // That runs it.
  std::filesystem::path file;  // With these two, the command can be written for any folder.
  Seed seed = 1;
};

struct SummaryOptions {
  bool colour = false;
  std::string program = "notspot";           // How the commands that it suggests begin.
  std::map<std::size_t, ShrunkNote> shrunk;  // By the run's number.
  std::filesystem::path typed_in;  // Where those commands are typed, if not in the working folder.
};

// Zones, coverage, verdicts by check, and the command that replays each failure.
std::string campaign_summary(const CampaignResults& results, const SummaryOptions& options);

// One self-contained page. Reads the histories from the result folder.
std::string campaign_page(const CampaignResults& results, const SummaryOptions& options);

}  // namespace notspot
