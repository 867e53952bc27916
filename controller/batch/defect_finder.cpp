#include "controller/batch/defect_finder.h"

#include <algorithm>

#include "base/lists.h"
#include "base/text/text.h"
#include "base/yaml/yaml_edit.h"
#include "controller/single_run.h"

namespace notspot {
namespace {

std::string fault_yaml(const Process& process, const PlacedFault& fault) {
  const auto part = [&](const std::string& key, const std::optional<StepId>& step) {
    return step ? ", " + key + ": " + yaml_scalar(process.steps[*step].name) : "";
  };
  return "{fault: " + fault.name.value + part("entry", fault.place.entry) +
         part("exit", fault.place.exit) + part("step", fault.place.step) + "}";
}

std::vector<std::string> those_that_pass(std::vector<std::string> checks,
                                         const CheckVerdicts& verdicts) {
  std::map<std::string, Verdict> by_name = verdicts.by_name();
  std::erase_if(checks, [&](const std::string& check) { return by_name[check] != Verdict::pass; });
  return checks;
}

}  // namespace

DefectKind kind_of(const FaultPlace& place, const Zones& zones) {
  if (place.anywhere()) return DefectKind::anywhere;
  if (!place.step)
    return !place.exit ? DefectKind::entry : !place.entry ? DefectKind::exit : DefectKind::pair;
  const std::optional<std::size_t> zone = zones.zone_of_step[*place.step];
  const bool inside = zone &&
                      !std::ranges::binary_search(zones.zones[*zone].entries, *place.step) &&
                      !std::ranges::binary_search(zones.zones[*zone].exits, *place.step);
  return inside ? DefectKind::inside : DefectKind::step;
}

std::vector<DefectFacts> defect_facts(const Process& process, const Zones& zones,
                                      const std::vector<PlacedFault>& defects) {
  return mapped(defects, [&](const PlacedFault& defect) {
    return DefectFacts{describe_fault(process, defect), kind_of(defect.place, zones),
                       fault_yaml(process, defect)};
  });
}

DefectFinder::DefectFinder(const Scenario& scenario, const Zones& zones,
                           std::vector<PlacedFault> defects, ExecutorFactory make_executor,
                           std::function<RunFiles()> scratch)
    : scenario_{scenario},
      zones_{zones},
      defects_{std::move(defects)},
      make_executor_{std::move(make_executor)},
      scratch_{std::move(scratch)},
      switched_on_{!faults_of(scenario.app).empty()} {}

void DefectFinder::recall(const DefectOutcome& outcome) {
  for (const auto& [defect, check] : outcome.found) found_.insert(defect);
}

DefectOutcome DefectFinder::outcome_of(const Trial& trial, const RunFacts& run) {
  DefectOutcome outcome{.met = met_by(trial, run.seed)};
  std::vector<std::size_t> open = outcome.met;
  std::erase_if(open, [&](std::size_t defect) { return found_.contains(defect); });
  if (open.empty() || (switched_on_ && run.checks.failed().empty())) return outcome;

  const std::optional<CheckVerdicts> sound =
      switched_on_ ? simulate({}, trial, run.seed) : run.checks;
  outcome.untried = !sound;
  if (!sound) return outcome;
  const std::vector<std::string> suspects = those_that_pass(run.checks.failed(), *sound);
  outcome.fails_anyway = switched_on_ && suspects.empty();
  if (outcome.fails_anyway) return outcome;

  for (const std::size_t defect : open) {
    const std::optional<CheckVerdicts> alone = switched_on_ && defects_.size() == 1
                                                   ? run.checks
                                                   : simulate({defects_[defect]}, trial, run.seed);
    outcome.untried |= !alone;
    if (!alone) continue;
    for (const std::string& check : those_that_pass(alone->failed(), *sound))
      if (!switched_on_ || std::ranges::count(suspects, check) > 0)
        outcome.found.emplace(defect, check);
  }
  recall(outcome);
  return outcome;
}

std::vector<std::size_t> DefectFinder::met_by(const Trial& trial, Seed seed) const {
  std::vector<std::size_t> met;
  std::optional<Schedule> schedule;
  for (std::size_t i = 0; i < defects_.size(); ++i) {
    if (!defects_[i].place.anywhere()) {
      if (!schedule) schedule = make_schedule(scenario_, zones_, trial, seed);
      if (std::ranges::all_of(acting_times(scenario_, zones_, trial, *schedule, {defects_[i]}),
                              [](const ActingTimes& times) { return times.empty(); }))
        continue;
    }
    met.push_back(i);
  }
  return met;
}

std::optional<CheckVerdicts> DefectFinder::simulate(const std::vector<PlacedFault>& faults,
                                                    const Trial& trial, Seed seed) const {
  if (has_programs(scenario_)) return std::nullopt;
  Scenario changed = scenario_;
  changed.app = with_faults(changed.app, faults);
  const std::unique_ptr<Executor> executor = make_executor_(changed, zones_);
  const auto attempt = [&] {
    const RunFiles files = scratch_();
    Record made = run_single(*executor, changed.expect, trial, seed, files);
    files.remove();
    return made;
  };
  Record record = attempt();
  // Its worker may have been killed, and unlike a run in error, this is not done again later.
  if (!ran_to_its_end(record)) record = attempt();
  if (!ran_to_its_end(record)) return std::nullopt;
  CheckVerdicts verdicts;
  for (const Finding& finding : record.judgement.findings)
    verdicts.set(to_string(finding.check), finding.verdict);
  return verdicts;
}

}  // namespace notspot
