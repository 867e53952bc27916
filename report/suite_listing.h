// Suites, for a terminal.
#pragma once

#include <string>

#include "generator/saved_suite.h"
#include "report/suite_export.h"

namespace notspot {

// Each test case's steps, with its crossings in brackets, and then the summary.
void write_suite_text(const SuiteView& view, const TextSink& sink);

// The cost and how near the least it is, each algorithm's result, and what is and is not covered.
std::string suite_summary(const SuiteView& view);

// "58 steps" or "29 min".
std::string describe_cost(SuiteCost kind, std::int64_t cost);

// Each test case as valid or obsolete, with the reason, and what is no longer covered.
std::string review_listing(const Scenario& scenario, const Zones& zones, const SuiteReview& review,
                           bool colour);

}  // namespace notspot
