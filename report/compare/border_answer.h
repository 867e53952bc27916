// Whether testing zone borders finds more defects for its cost than ordinary path coverage.
#pragma once

#include <vector>

#include "report/compare/sections.h"
#include "report/compare/yields.h"

namespace notspot {

// Of the contenders with this one's context: all-border-pairs, or else the first that is of
// borders.
const Contender* border_contender(const std::vector<Contender>& contenders,
                                  const std::string& context);

// Says it in words, where a border criterion and an ordinary one were run.
void answer_for_borders(const std::vector<Contender>& contenders, ReportSection& section);

}  // namespace notspot
