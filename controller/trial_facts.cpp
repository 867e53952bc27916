#include "controller/trial_facts.h"

#include "generator/goal_set.h"
#include "model/schedule.h"

namespace notspot {
namespace {

TrialFacts trial_facts(const Scenario& scenario, const Zones& zones, const GoalSet& goals,
                       const Trial& trial, Seed campaign) {
  if (trial.test.path.steps.empty()) return {};
  const Schedule schedule = make_schedule(scenario, zones, trial, trial_seed(campaign, trial, 0));
  TrialFacts facts{.items = goals.items_covered(scenario.process, trial.test.path),
                   .length = schedule.end};
  for (const Crossing& crossing : crossings_of(trial.test.path, zones)) {
    const Interval time{schedule.visits[crossing.first].time.begin,
                        schedule.visits[crossing.last].time.end};
    facts.crossings.push_back({crossing, time.length()});
  }
  return facts;
}

}  // namespace

Seed trial_seed(Seed campaign, const Trial& trial, std::size_t repeat) {
  return derive_seed(campaign, "trial " + trial.name, repeat);
}

TrialFacts facts_of(const Scenario& scenario, const Zones& zones, const Trial& trial,
                    Seed campaign) {
  return trial_facts(scenario, zones, {zones, criteria_of(scenario)}, trial, campaign);
}

std::vector<TrialFacts> facts_of(const CampaignResults& results, const Zones& zones) {
  const GoalSet goals{zones, criteria_of(results.scenario)};
  std::vector<TrialFacts> facts;
  facts.reserve(results.trials.size());
  for (const Trial& trial : results.trials)
    facts.push_back(trial_facts(results.scenario, zones, goals, trial, results.seed));
  return facts;
}

}  // namespace notspot
