#include "controller/narrowing/candidates.h"

#include <algorithm>
#include <numeric>

#include "controller/single_run.h"
#include "controller/trial_facts.h"
#include "history/history_file.h"
#include "model/fair_trial.h"
#include "model/scenario_reader.h"

namespace notspot {
namespace {

std::vector<ObservedOutage> outages_in(const History& history) {
  std::vector<ObservedOutage> outages;
  std::map<std::string, std::size_t> open;
  for (const Event& event : history) {
    if (event.kind == events::link_down && open.emplace(event.device, outages.size()).second)
      outages.push_back({event.device, event.t, history.back().t - event.t});
    if (event.kind != events::link_up) continue;
    if (const auto ended = open.extract(event.device))
      outages[ended.mapped()].length = event.t - outages[ended.mapped()].begin;
  }
  return outages;
}

}  // namespace

TrialSize size_of_run(const Scenario& scenario, const Variation& variation, Duration length,
                      const std::filesystem::path& history) {
  TrialSize size{.variation = variation, .length = length};
  for (const Device& device : scenario.devices) size.devices.push_back(device.name);
  try {
    size.outages = outages_in(read_history(history));
  } catch (const InputError&) {
    size.outages.clear();
  }
  return size;
}

Candidates::Candidates(const CampaignResults& results, const ExecutorFactory& make_executor,
                       const std::filesystem::path& folder, const std::filesystem::path& scratch,
                       const ShrinkOptions& options)
    : process_{results.scenario.process},
      make_executor_{make_executor},
      options_{options},
      scenarios_{results, folder},
      file_{folder / shrunk_file},
      history_{std::filesystem::absolute(scratch) / "candidate.jsonl"} {}

const std::optional<CandidateRun>& Candidates::run(const Reduction& reduction, Seed seed,
                                                   bool afresh) {
  const std::pair key{scenarios_.yaml_of(reduction), seed};
  if (const auto known = known_.find(key); known != known_.end() && !afresh) return known->second;
  if (!afresh && (runs_ >= options_.most_runs ||
                  simulated_ >= options_.most_simulated.value_or(Duration::max())))
    throw OutOfRuns{};
  std::optional<CandidateRun>& outcome = known_[key];
  try {
    outcome = execute(key.first, seed);
    outcome->size.steps = step_names(process_, reduction.path.steps);
  } catch (const InputError&) {
    outcome.reset();
  }
  return outcome;
}

CandidateRun Candidates::execute(const std::string& yaml, Seed seed) {
  const Scenario scenario = parse_scenario({file_, yaml});
  const Zones zones = find_zones(scenario.process, scenario.threshold);
  Path chain{std::vector<StepId>(scenario.process.steps.size()),
             std::vector<TransitionId>(scenario.process.transitions.size())};
  std::iota(chain.steps.begin(), chain.steps.end(), 0);
  std::iota(chain.transitions.begin(), chain.transitions.end(), 0);
  if (zones.zones.empty() && !is_disrupted(scenario, chain.steps))
    throw InputError{{file_}, "no fault is left"};
  const Trial trial = make_trials(scenario, {{"T1", chain}}).front();
  const Duration length = facts_of(scenario, zones, trial, seed).length;
  const std::unique_ptr<Executor> executor = make_executor_(scenario, zones);

  ++runs_;
  simulated_ += length * std::ranges::count_if(scenario.devices, [](const Device& device) {
                  return device.link.has_value();
                });
  const RunFiles files{history_};
  files.remove();
  Record observed =
      run_single(*executor, scenario.expect, trial, trial_seed(seed, trial, 0), files);
  return {yaml, std::move(observed.judgement),
          size_of_run(scenario, trial.variation, observed.execution, history_)};
}

}  // namespace notspot
