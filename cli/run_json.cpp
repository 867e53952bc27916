#include "cli/run_json.h"

#include <nlohmann/json.hpp>

#include "model/variation_text.h"
#include "report/exploration.h"
#include "results/caveat_json.h"
#include "results/parts.h"

namespace notspot {

nlohmann::ordered_json run_json(const CampaignResults& results, const Record& record) {
  const Trial& trial = results.trials.at(record.trial);
  const Scenario& scenario = scenario_of(results, trial);
  auto checks = nlohmann::ordered_json::object();
  auto summaries = nlohmann::ordered_json::object();
  for (const Finding& finding : record.judgement.findings) {
    const std::string check{to_string(finding.check)};
    checks[check] = to_string(finding.verdict);
    summaries[check] = finding.summary;
  }
  nlohmann::ordered_json run{{"number", record.number},
                             {"name", record.name},
                             {"steps", step_names(scenario.process, trial.test.path.steps)},
                             {"rule", record.rule},
                             {"verdict", to_string(record.judgement.verdict)},
                             {"checks", std::move(checks)},
                             {"summaries", std::move(summaries)},
                             {"history", record.history}};
  if (trial.test.path.steps.empty()) {
    run["steps"] = record.path;
    run["covered"] = record.covered;
  }
  if (!results.further.empty()) run["scenario"] = scenario.name;
  if (!trial.parent.empty()) {
    run["parent"] = trial.parent;
    run["vary"] = variation_yaml(trial.variation);
  }
  if (!record.error.empty()) run["error"] = record.error;
  if (!record.judgement.remark.empty()) run["remark"] = record.judgement.remark;
  run["caveats"] = Caveats{record.judgement, scenario.expect};
  return run;
}

nlohmann::ordered_json campaign_json(const CampaignResults& results, const Outcome& outcome,
                                     const Coverage& coverage) {
  auto runs = nlohmann::ordered_json::array();
  for (const Record& record : results.records) runs.push_back(run_json(results, record));
  nlohmann::ordered_json document{
      {"verdict", to_string(outcome.verdict)},
      {"reason", outcome.reason},
      {"folder", results.folder.string()},
      {"seed", results.seed},
      {"strategy", results.strategy},
      {"trials", results.trials.size()},
      {"budget", results.budget},
      {"ending", to_string(results.ending)},
      {"coverage", {{"covered", coverage.covered}, {"missing", coverage.missing}}},
      {"caveats", campaign_caveats(results, coverage.missing)},
      {"runs", std::move(runs)}};
  if (results.time_budget) document["time_budget"] = to_seconds(*results.time_budget);
  for_each_part(results, [&](const CampaignResults& part) {
    if (!has_derived_trials(part)) return;
    const Exploration exploration = exploration_of(part);
    document["explored"].push_back({{"scenario", part.scenario.name},
                                    {"tried", exploration.tried},
                                    {"not_tried", exploration.not_tried}});
  });
  return document;
}

}  // namespace notspot
