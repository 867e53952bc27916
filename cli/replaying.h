// Runs a logged trial again, and says how it compares.
#pragma once

#include <optional>
#include <string>

#include "cli/command.h"
#include "results/record.h"

namespace notspot {

struct ReplayOptions {
  std::optional<std::string> out;
  bool pcap = false;
  bool json = false;
};

ExitStatus replay_and_present(const CampaignResults& results, const Record& logged,
                              const ReplayOptions& options);

// The record that the argument NUMBER names. Throws InputError.
const Record& record_numbered(const CampaignResults& results, const std::string& number);
// Of a campaign over several scenarios, the part that has that run. Otherwise the whole.
CampaignResults part_with_run(CampaignResults results, const std::string& number);

}  // namespace notspot
