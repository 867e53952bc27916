// Looks at a campaign afterwards, as its rules saw it.
#pragma once

#include <functional>
#include <vector>

#include "controller/planner.h"

namespace notspot {

// Gives the planner a logged record. Throws InputError unless that is what it would pick now.
void retrace(Planner& planner, const CampaignResults& logged, const Record& record);

struct Explanation {
  const Record* record = nullptr;  // None for why no run followed the last.
  std::vector<Reason> reasons;
};

// For each record that is `wanted`, and for the end where the rules brought it about. Points into
// the results. Throws InputError.
std::vector<Explanation> explain_campaign(const CampaignResults& results,
                                          const std::function<bool(const Record&)>& wanted);

// All that a rule can find in this campaign.
Shape shape_of(const CampaignResults& results, const std::vector<TrialFacts>& facts);
// Adds what trials that rules have yet to derive may have.
void admit_derived_trials(Shape& trees);

// Visits the records' trees in order.
void for_each_record_tree(const CampaignResults& results, const WantedLabels& wanted,
                          const std::function<void(const Record&, const Tree&)>& visit);

}  // namespace notspot
