// The top of the page: what went wrong, and what was not judged.
#pragma once

#include <set>
#include <string>

#include "report/digest.h"

namespace notspot {

// `shown` are the runs that can be linked to.
std::string troubles_section(const CampaignResults& results, const SummaryOptions& options,
                             const Digest& digest, const std::set<std::size_t>& shown);
std::string caveats_section(const CampaignResults& results, const Caveats& caveats,
                            const std::set<std::size_t>& shown);

// "runs 1, 4 and 3 more", with a link for each that is shown.
std::string run_links(const std::vector<std::size_t>& numbers, const std::set<std::size_t>& shown);

}  // namespace notspot
