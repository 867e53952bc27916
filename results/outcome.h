// What a whole campaign comes to.
#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "results/record.h"

namespace notspot {

struct Outcome {
  // Only `pass` is success, and only `fail` is the fault of the software under test.
  Verdict verdict = Verdict::none;
  std::string reason;  // One sentence, and after a pass one more for each caveat.
};

Outcome outcome_of(const CampaignResults& results);

// What the runs show and no check could judge, each with its remedy as the hint.
std::vector<Diagnostic> caveats_of(const CampaignResults& results);

}  // namespace notspot
