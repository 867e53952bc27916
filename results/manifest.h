// The file that says what a result folder is: all that is needed to run any of its trials again.
#pragma once

#include <filesystem>
#include <string>

#include "results/record.h"

namespace notspot {

void write_manifest(const CampaignResults& results);

// Whether the folder has a manifest of ours, of whatever format.
bool holds_results(const std::filesystem::path& folder);

// Empty where the manifest does not say. Throws as read_manifest does.
std::string recorded_ns3_version(const std::filesystem::path& folder);

// All but the records and the ending. Throws InputError, or another std::exception for damage.
CampaignResults read_manifest(const std::filesystem::path& folder);

}  // namespace notspot
