// What `run --json` and `replay --json` print.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "generator/coverage.h"
#include "results/outcome.h"
#include "results/record.h"

namespace notspot {

nlohmann::ordered_json run_json(const CampaignResults& results, const Record& record);

nlohmann::ordered_json campaign_json(const CampaignResults& results, const Outcome& outcome,
                                     const Coverage& coverage);

}  // namespace notspot
