#include "controller/trial_facts.h"

#include "base/lists.h"
#include "generator/goal_set.h"
#include "model/schedule.h"
#include "results/parts.h"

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

TrialFacts facts_in_campaign(const CampaignResults& results, const Zones& zones,
                             const GoalSet& goals, const Trial& trial) {
  const Scenario& scenario = scenario_of(results, trial);
  TrialFacts facts = trial_facts(scenario, zones, goals, trial, results.seed);
  if (!results.further.empty())
    for (CoverageItem& item : facts.items) item = name_in_campaign(scenario, item);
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

TrialFacts facts_of(const CampaignResults& results, const Zones& zones, const Trial& trial) {
  return facts_in_campaign(results, zones, {zones, criteria_of(scenario_of(results, trial))},
                           trial);
}

std::vector<TrialFacts> facts_of(const CampaignResults& results, const Zones& zones) {
  std::vector<TrialFacts> facts(results.trials.size());
  const auto add_part = [&](std::size_t part, const Scenario& scenario, const Zones& own) {
    const GoalSet goals{own, criteria_of(scenario)};
    for (std::size_t i = 0; i < facts.size(); ++i)
      if (results.further.empty() || results.trials[i].scenario == part)
        facts[i] = facts_in_campaign(results, own, goals, results.trials[i]);
  };
  add_part(0, results.scenario, zones);
  std::size_t part = 0;
  for (const Scenario& other : results.further)
    add_part(++part, other, find_zones(other.process, other.threshold));
  return facts;
}

std::vector<Zones> zones_of(const CampaignResults& results) {
  return mapped(scenarios_of(results), [](const Scenario* scenario) {
    return find_zones(scenario->process, scenario->threshold);
  });
}

}  // namespace notspot
