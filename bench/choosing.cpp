// Times the choosing of trials, in CPU seconds, with no trial being run.
//
//   choosing engine RULE TESTS.xml LOG.xml N   the last N records, each followed by a choice
//   choosing campaign SCENARIO RECORDS         all the planning of a campaign of that length
#include <fmt/core.h>

#include <ctime>

#include "controller/planner.h"
#include "controller/rules/engine.h"
#include "controller/rules/tree_file.h"
#include "generator/generate.h"
#include "model/scenario_reader.h"

namespace notspot {
namespace {

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void time_engine(const std::vector<std::string>& arguments) {
  const std::string& rule = arguments.at(1);
  RuleEngine engine{{parse_rule(rule, argument_locator("RULE", rule))}};
  read_trees(arguments.at(2), "tc",
             [&](const Tree& trial, const auto&) { engine.add_trial(trial); });
  std::vector<Tree> log;
  read_trees(arguments.at(3), "log",
             [&](const Tree& record, const auto&) { log.push_back(record); });

  const std::size_t timed = std::stoull(arguments.at(4));
  double start = 0;
  std::optional<std::size_t> picked;
  for (std::size_t i = 0; i < log.size(); ++i) {
    if (i + timed == log.size()) start = cpu_seconds();
    engine.add_record(log[i]);
    picked = engine.pick(0, engine.eligible(0), i);
  }
  fmt::print("{} {} {}\n", (cpu_seconds() - start) / static_cast<double>(timed),
             engine.eligible(0).count(), picked ? *picked + 1 : 0);
}

// One run in ten fails, by the trial's seed.
void time_campaign(const std::vector<std::string>& arguments) {
  CampaignResults results{.scenario = read_scenario(arguments.at(1)), .strategy = "rules"};
  const Scenario& scenario = results.scenario;
  const Zones zones = find_zones(scenario.process, scenario.threshold);
  results.trials = make_trials(scenario, generate_suite(scenario, zones).tests);
  const std::size_t records = std::stoull(arguments.at(2));

  const double start = cpu_seconds();
  Planner planner = planner_for(results, zones);
  for (Random random{1}; results.records.size() < records && planner.next();) {
    Record observed;
    observed.judgement.verdict = random.below(10) == 0 ? Verdict::fail : Verdict::pass;
    for (const CheckInfo& info : all_checks)
      observed.judgement.findings.push_back({info.check, observed.judgement.verdict});
    observed.judgement.measurements["time-to-notice"] = static_cast<double>(random.below(60));
    planner.record(std::move(observed));
  }
  fmt::print("{} {} {}\n", cpu_seconds() - start, results.trials.size(), results.records.size());
}

}  // namespace
}  // namespace notspot

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> arguments{argv + 1, argv + argc};
    (arguments.at(0) == "engine" ? notspot::time_engine : notspot::time_campaign)(arguments);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "choosing: {}\n", error.what());
    return 2;
  }
}
