#include "results/parts.h"

#include <fmt/core.h>

#include "base/diagnostic.h"
#include "results/folder_layout.h"

namespace notspot {

std::string name_in_campaign(const Scenario& scenario, const std::string& name) {
  return scenario.name + "/" + name;
}

void list_trials(CampaignResults& results, const std::vector<std::vector<TestCase>>& tests) {
  constexpr std::size_t most_shared_trials = 100'000;
  const std::vector<const Scenario*> scenarios = scenarios_of(results);
  for (std::size_t part = 0; part < scenarios.size(); ++part) {
    for (Trial& trial : make_trials(*scenarios[part], tests[part]))
      results.trials.emplace_back(std::move(trial)).scenario = part;
    if (part > 0 && results.trials.size() > most_shared_trials)
      throw InputError{
          {scenarios[part]->source.file},
          fmt::format("the scenarios together are over the limit of {} trials", most_shared_trials),
          "name fewer scenarios, or list fewer values under 'vary'"};
  }
}

std::filesystem::path part_path(std::size_t scenario) {
  return std::filesystem::path{parts_folder} / std::to_string(scenario + 1);
}

std::filesystem::path own_folder(const CampaignResults& results) {
  return results.part_folder.empty() ? results.folder : results.folder / results.part_folder;
}

CampaignResults part_of(const CampaignResults& results, std::size_t scenario) {
  CampaignResults part{.folder = results.folder,
                       .scenario = *scenarios_of(results).at(scenario),
                       .seed = results.seed,
                       .strategy = results.strategy,
                       .ending = results.ending,
                       .budget = results.budget,
                       .time_budget = results.time_budget,
                       .version = results.version,
                       .part_folder = part_path(scenario)};
  std::vector<std::size_t> positions;
  for (const Trial& trial : results.trials) {
    positions.push_back(part.trials.size());
    if (trial.scenario == scenario) part.trials.push_back(trial);
  }
  for (const Record& record : results.records) {
    if (results.trials[record.trial].scenario != scenario) continue;
    Record& own = part.records.emplace_back(record);
    own.trial = positions[record.trial];
    own.related_changes.clear();
  }
  return part;
}

void for_each_part(const CampaignResults& results,
                   const std::function<void(const CampaignResults&)>& visit) {
  if (results.further.empty()) return visit(results);
  for (std::size_t scenario = 0; scenario <= results.further.size(); ++scenario)
    visit(part_of(results, scenario));
}

}  // namespace notspot
