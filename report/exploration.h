// What a campaign that derived its trials did and did not try, since no list says so.
#pragma once

#include <string>
#include <vector>

#include "results/record.h"

namespace notspot {

// Phrases, as plain text. Only runs that passed or failed count as having tried something.
struct Exploration {
  std::vector<std::string> tried;
  std::vector<std::string> not_tried;
};

// Of one scenario. Empty where no trial was derived.
Exploration exploration_of(const CampaignResults& results);

}  // namespace notspot
