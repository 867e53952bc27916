// What a whole campaign comes to.
#pragma once

#include <string>

#include "results/record.h"

namespace notspot {

struct Outcome {
  // Only `pass` is success, and only `fail` is the fault of the software under test.
  Verdict verdict = Verdict::none;
  std::string reason;  // One sentence.
};

Outcome outcome_of(const CampaignResults& results);

}  // namespace notspot
