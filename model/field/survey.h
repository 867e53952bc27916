// Measures the steps' outage probabilities from the geometry.
#pragma once

#include <vector>

#include "model/scenario.h"

namespace notspot {

// The share of a step's time that its device is out of reach of every station.
struct SurveyedStep {
  StepId step = 0;
  double outage = 0;  // The mean over its passes.
  double least = 0;
  double most = 0;
  // One from each place where the device can be as the step begins. Where devices follow routes of
  // their own, one for each member of the fleet, at the earliest time that the step can begin.
  std::size_t passes = 0;
};

// The steps of devices with a radio that the start leads to, ascending. Throws InputError past the
// limit on its work.
std::vector<SurveyedStep> survey(const Scenario& scenario);

}  // namespace notspot
