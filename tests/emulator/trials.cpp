#include "tests/emulator/trials.h"

#include "base/text/text.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {

Scenario tunnel_scenario(const std::string& link, const std::vector<std::string>& overrides) {
  return scenario_from("devices: {truck: {link: " + link + R"(}, cloud: {}}
process:
  start: depot
  steps:
    depot: {duration: 1min, at: [10, 0]}
    tunnel: {duration: 5min, at: [60, 0], outage: 0.9}
    shop: {duration: 1min, at: [60, 30]}
  transitions: [depot -> tunnel -> shop]
)",
                       overrides);
}

History play(const Scenario& scenario, const EmulateOptions& options) {
  std::vector<std::string> names;
  names.reserve(scenario.process.steps.size());
  for (const Step& step : scenario.process.steps) names.push_back(step.name);
  const Trial trial =
      make_trials(scenario, {{"T1", path_of(scenario.process, joined(names, " "))}}).front();
  History history;
  emulate(scenario, find_zones(scenario.process, scenario.threshold), trial, options,
          [&](Event event) { history.push_back(std::move(event)); });
  return history;
}

History events_of(const History& history, std::string_view kind) {
  History found;
  for (const Event& event : history)
    if (event.kind == kind) found.push_back(event);
  return found;
}

std::vector<double> times_of(const History& history, std::string_view kind,
                             std::string_view state) {
  std::vector<double> times;
  for (const Event& event : events_of(history, kind))
    if (event.field("state") == state) times.push_back(to_seconds(event.t));
  return times;
}

std::vector<std::string> findings_with(const Judgement& judgement, Verdict verdict) {
  std::vector<std::string> found;
  for (const Finding& finding : judgement.findings)
    if (finding.verdict == verdict)
      found.push_back(std::string{to_string(finding.check)} + ": " + finding.summary);
  return found;
}

}  // namespace notspot::testing
