// Shrinking on the emulator, for 'shrink' and for the summary of 'run'.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>

#include "controller/narrowing/shrink.h"
#include "report/digest.h"

namespace notspot {

std::optional<Shrunk> shrink_on_emulator(const CampaignResults& results, const Record& failed,
                                         const std::filesystem::path& folder,
                                         const ShrinkOptions& options);

// Shrinks the example of each group of failures, into the result folder. By the run's number.
std::map<std::size_t, Shrunk> shrink_examples(const CampaignResults& results, const Digest& digest);

// "3 steps, 1 outage of 31 s, 2 devices".
std::string size_phrase(const TrialSize& size);
std::string command_to_run(const Shrunk& shrunk);
nlohmann::ordered_json shrunk_json(const Shrunk& shrunk);

}  // namespace notspot
