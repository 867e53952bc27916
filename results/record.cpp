#include "results/record.h"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "history/testcase_events.h"
#include "model/variation_text.h"

namespace notspot {
namespace {

// In the order of the enumeration.
constexpr std::array<std::string_view, 6> ending_names{"unfinished", "exhausted",   "budget",
                                                       "fail-fast",  "interrupted", "stop-when"};

}  // namespace

std::string_view to_string(Ending ending) {
  return ending_names.at(static_cast<std::size_t>(ending));
}

std::optional<Ending> ending_named(std::string_view name) {
  const auto* found = std::ranges::find(ending_names, name);
  if (found == ending_names.end()) return std::nullopt;
  return static_cast<Ending>(found - ending_names.begin());
}

std::vector<const Scenario*> scenarios_of(const CampaignResults& results) {
  std::vector<const Scenario*> scenarios{&results.scenario};
  for (const Scenario& scenario : results.further) scenarios.push_back(&scenario);
  return scenarios;
}

const Scenario& scenario_of(const CampaignResults& results, const Trial& trial) {
  return results.further.empty() || trial.scenario == 0 ? results.scenario
                                                        : results.further.at(trial.scenario - 1);
}

const Scenario& scenario_of(const CampaignResults& results, const Record& record) {
  return results.further.empty() ? results.scenario
                                 : scenario_of(results, results.trials.at(record.trial));
}

std::size_t listed_trials(const CampaignResults& results) {
  const auto is_listed = [](const Trial& trial) { return trial.parent.empty(); };
  return std::ranges::partition_point(results.trials, is_listed) - results.trials.begin();
}

CampaignResults without_runs(const CampaignResults& results) {
  const auto listed = static_cast<std::ptrdiff_t>(listed_trials(results));
  return {.folder = results.folder,
          .scenario = results.scenario,
          .seed = results.seed,
          .strategy = results.strategy,
          .trials = {results.trials.begin(), results.trials.begin() + listed},
          .budget = results.budget,
          .time_budget = results.time_budget,
          .default_rules = results.default_rules,
          .further = results.further};
}

void add_stored_record(CampaignResults& results, Record record) {
  std::vector<Trial>& trials = results.trials;
  const auto parent = record.derivation
                          ? std::ranges::find(trials, record.derivation->parent, &Trial::name)
                          : trials.end();
  if (parent != trials.end() && record.trial == trials.size()) {
    const Variation variation =
        read_variation(record.derivation->vary, scenario_of(results, *parent));
    Trial trial{trial_name(parent->test, variation), parent->test, variation, parent->name,
                parent->scenario};
    trials.push_back(std::move(trial));
  }
  if (record.trial >= trials.size() || record.name != trials[record.trial].name)
    throw std::runtime_error{"record " + std::to_string(record.number) +
                             " of the log does not fit the campaign"};
  results.records.push_back(std::move(record));
}

std::size_t failed_checks(const Record& record) {
  const auto& measured = record.judgement.measurements;
  if (const auto count = measured.find(failed_verdicts); count != measured.end())
    return static_cast<std::size_t>(count->second);
  return std::ranges::count(record.judgement.findings, Verdict::fail, &Finding::verdict);
}

std::vector<std::size_t> related_trials(const CampaignResults& results, const Record& record) {
  std::vector<bool> related(results.trials.size());
  for (const Record& earlier : results.records) {
    if (earlier.number > record.number || earlier.rule != record.rule) continue;
    for (const TrialRange& range : earlier.related_changes)
      for (std::size_t trial = range.first; trial <= range.last; ++trial) related.at(trial).flip();
  }
  std::vector<std::size_t> positions;
  for (std::size_t trial = 0; trial < related.size(); ++trial)
    if (related[trial]) positions.push_back(trial);
  return positions;
}

}  // namespace notspot
