// Prints a scenario's test cases, and judges a history by its checks. It needs no ns-3.
#include <iostream>

#include "generator/generate.h"
#include "history/history_file.h"
#include "history/judgement.h"
#include "model/scenario_reader.h"

int main(int argc, char** argv) try {
  if (argc != 3) {
    std::cerr << "Usage: plan_and_judge SCENARIO HISTORY\n";
    return 2;
  }
  const notspot::Scenario scenario = notspot::read_scenario(argv[1]);
  const notspot::Zones zones = notspot::find_zones(scenario.process, scenario.threshold);
  for (const notspot::TestCase& test : notspot::generate_suite(scenario, zones).tests) {
    std::cout << test.id << ':';
    for (const notspot::StepId step : test.path.steps)
      std::cout << ' ' << scenario.process.steps[step].name;
    std::cout << '\n';
  }

  const notspot::Judgement judgement =
      notspot::judge(notspot::read_history(argv[2]), scenario.expect);
  for (const notspot::Finding& finding : judgement.findings)
    std::cout << to_string(finding.check) << ": " << to_string(finding.verdict) << '\n';
  return judgement.verdict == notspot::Verdict::pass ? 0 : 1;
} catch (const notspot::InputError& error) {
  std::cerr << to_string(error.diagnostic()) << '\n';
  return 2;
}
