// Finds, before a run, the selectors of properties that no event of the scenario could match.
#pragma once

#include <vector>

#include "base/diagnostic.h"
#include "model/scenario.h"

namespace notspot {

// A program may print any event as JSON, so one counts as possible wherever the scenario's
// commands or `files` hold its name.
std::vector<Diagnostic> idle_selectors(const Scenario& scenario);

}  // namespace notspot
