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

struct DerivedTrial {
  Trial trial;
  TrialFacts facts;
};

// For the run of a trial that follows `repeat` earlier ones.
Seed trial_seed(Seed campaign, const Trial& trial, std::size_t repeat);

// Throws InputError for a trial that cannot be scheduled.
TrialFacts facts_of(const Scenario& scenario, const Zones& zones, const Trial& trial,
                    Seed campaign);

// With the zones of the trial's own scenario.
TrialFacts facts_of(const CampaignResults& results, const Zones& zones, const Trial& trial);

// Of each of its trials, with the zones of its first scenario.
std::vector<TrialFacts> facts_of(const CampaignResults& results, const Zones& zones);

// Of each of its scenarios.
std::vector<Zones> zones_of(const CampaignResults& results);

}  // namespace notspot
