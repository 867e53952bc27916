// What is known of a trial before it runs.
#pragma once

#include <vector>

#include "base/random.h"
#include "generator/coverage.h"
#include "model/trial.h"
#include "model/zones.h"
#include "results/record.h"

namespace notspot {

struct TimedCrossing {
  Crossing crossing;
  Duration length{};
};

struct TrialFacts {
  std::vector<TimedCrossing> crossings;
  std::vector<CoverageItem> items;
  Duration length{};  // Simulated.
};

// For the run of a trial that follows `repeat` earlier ones.
Seed trial_seed(Seed campaign, const Trial& trial, std::size_t repeat);

// Throws InputError for a trial that cannot be scheduled.
TrialFacts facts_of(const Scenario& scenario, const Zones& zones, const Trial& trial,
                    Seed campaign);

// Of each of its trials.
std::vector<TrialFacts> facts_of(const CampaignResults& results, const Zones& zones);

}  // namespace notspot
