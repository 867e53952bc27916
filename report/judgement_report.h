// One run's judgement, for people.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "history/judgement.h"

namespace notspot {

// Each check's verdict and why, with the events that show each problem, then the measurements.
std::string judgement_summary(const Judgement& judgement, const History& history, bool colour);

// "12:04 (t=724.5) cloud stored source=truck id=17".
std::string describe_event(const Event& event);

// Each as its name and its value with a unit.
std::vector<std::pair<std::string, std::string>> describe_measurements(const Judgement& judgement);

}  // namespace notspot
