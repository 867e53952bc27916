// Plans campaigns as 'run --fail-fast' does, and prints for each how soon it first failed.
//
//   first_detection SCENARIO FAULT SEED PLAN...   a PLAN is sequential, random or rules=YAML
//   first_detection --faults
//
// A run depends only on the seed, the trial and its repeat, so the plans share their runs.
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <map>
#include <span>

#include "controller/planner.h"
#include "controller/workers/observation.h"
#include "emulator/builtin/faults.h"
#include "emulator/emulate.h"
#include "emulator/preflight.h"
#include "generator/generate.h"
#include "model/scenario_reader.h"
#include "results/record_json.h"

namespace notspot {
namespace {

// In a child, as in a campaign, so that no trial touches another.
Record run_in_child(const Scenario& scenario, const Zones& zones, const Trial& trial, Seed seed) {
  std::array<int, 2> ends{};
  const pid_t child = pipe(ends.data()) == 0 ? fork() : -1;
  if (child < 0) throw std::runtime_error{"cannot start a trial"};
  if (child == 0) {
    History history;
    emulate(scenario, zones, trial, {.seed = seed},
            [&](Event event) { history.push_back(std::move(event)); });
    const std::string encoded = encode_record(observe(history, scenario.expect));
    _exit(write(ends[1], encoded.data(), encoded.size()) == std::ssize(encoded) ? 0 : 1);
  }
  close(ends[1]);
  std::string encoded;
  std::array<char, 4096> buffer{};
  for (ssize_t size = 0; (size = read(ends[0], buffer.data(), buffer.size())) > 0;)
    encoded.append(buffer.data(), size);
  close(ends[0]);
  int status = 0;
  if (waitpid(child, &status, 0) != child || status != 0)
    throw std::runtime_error{"the harness failed in trial " + trial.name};
  return decode_record(encoded);
}

void compare_plans(const std::vector<std::string>& arguments) {
  const std::string& file = arguments.at(0);
  const std::string fault = "app.faults=[" + arguments.at(1) + "]";
  const Seed seed = std::stoull(arguments.at(2));
  const Scenario faulty = read_scenario(file, {fault});
  const Zones zones = find_zones(faulty.process, faulty.threshold);
  preflight(faulty, zones);
  const std::vector<TestCase> tests = generate_suite(faulty, zones, {.seed = seed}).tests;

  std::map<RunKey, Record> runs;
  for (const std::string& plan : std::span{arguments}.subspan(3)) {
    const bool by_rules = plan.starts_with("rules=");
    // The planner's scenario has no defect, so no rule can tell which one is on.
    CampaignResults results{
        .scenario = read_scenario(file, by_rules ? std::vector{plan} : std::vector<std::string>{}),
        .seed = seed,
        .strategy = by_rules ? "rules" : plan,
        .trials = make_trials(faulty, tests)};
    Planner planner = planner_for(results, zones);
    Duration simulated{};
    std::string failed;
    while (failed.empty() && planner.next() && results.records.size() < results.trials.size()) {
      const RunKey key = *planner.next();
      const Trial& trial = planner.trial(key);
      if (!runs.contains(key))
        runs[key] = run_in_child(faulty, zones, trial, trial_seed(seed, trial, key.repeat));
      const Record& record = planner.record(runs[key]);
      simulated += record.execution;
      if (record.judgement.verdict == Verdict::fail) failed = record.name;
    }
    fmt::print("{} {} {}\n", results.records.size(), format_seconds(simulated),
               failed.empty() ? "-" : failed);
  }
}

}  // namespace
}  // namespace notspot

int main(int argc, char** argv) {
  try {
    const std::vector<std::string> arguments{argv + 1, argv + argc};
    if (arguments.at(0) == "--faults")
      for (const std::string& name : notspot::fault_names()) fmt::print("{}\n", name);
    else
      notspot::compare_plans(arguments);
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "first_detection: {}\n", error.what());
    return 2;
  }
}
