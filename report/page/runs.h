// The page's list of runs, each of which opens to its timeline and evidence.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "report/digest.h"

namespace notspot {

// The examples of each trouble, then the other runs by their verdicts.
std::vector<const Record*> by_interest(const CampaignResults& results, const Digest& digest,
                                       std::size_t most);

// The numbers of the runs that the page has room for: those that went wrong come first.
std::set<std::size_t> runs_to_show(const CampaignResults& results, const Digest& digest);

class Availability;

// Each history that it reads also goes to `availability`.
std::string runs_section(const CampaignResults& results, const SummaryOptions& options,
                         const Digest& digest, const std::set<std::size_t>& shown,
                         Availability* availability = nullptr);

}  // namespace notspot
