// Judging the user's own checks. docs/properties.md gives their exact meanings.
#pragma once

#include <functional>

#include "history/index.h"
#include "history/judgement.h"
#include "model/property.h"

namespace notspot {

// Gives the finding of a `judge` property, which takes a program.
using OutsideJudge = std::function<Finding(const JudgeCommand&)>;

// The plain `judge` starts nothing, and leaves such a property `inconc`.
Judgement judge(const History& history, const Expectations& expect, const OutsideJudge& outside);

// Adds each property's finding, nearness and caveats. One pass over the history for each.
void judge_properties(Judgement& judgement, const HistoryIndex& index, const Expectations& expect,
                      const OutsideJudge& outside);

// Whether some property may have a use for this event.
bool properties_read(const std::vector<const Property*>& properties, const Event& event);

// The measurement that holds the share of its limit which a property's worst case took.
inline std::string nearness_measurement(const Property& property) {
  return "nearness-of-" + property.name;
}

}  // namespace notspot
