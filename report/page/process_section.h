// The page's graph of the process, with its zones and what the runs covered of them.
#pragma once

#include <set>
#include <string>

#include "report/digest.h"

namespace notspot {

// `shown` are the runs that can be linked to.
std::string process_section(const CampaignResults& results, const Digest& digest,
                            const std::set<std::size_t>& shown);

}  // namespace notspot
