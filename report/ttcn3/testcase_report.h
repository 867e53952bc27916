// A campaign of TTCN-3 testcases, for people. It has no zones and no checks to show.
#pragma once

#include <string>

#include "report/digest.h"

namespace notspot {

inline Digest testcase_digest(const CampaignResults& results) { return digest_of(results); }
void digest_testcases(Digest& digest, const CampaignResults& results);
std::string testcase_summary(const CampaignResults& results, const SummaryOptions& options);
std::string testcase_page(const CampaignResults& results, const SummaryOptions& options);

// "9 of 10 coverage objects", or "3 of 4 testcases".
std::string covered_phrase(const CampaignResults& results, const Digest& digest);
// The reason for the outcome. A pass that leaves something uncovered says so.
std::string testcase_outcome(const CampaignResults& results, const Digest& digest);
// "Run 3 (name): fail"
std::string testcase_trouble_title(const Trouble& trouble);

}  // namespace notspot
