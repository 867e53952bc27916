#include "results/manifest.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/system/files.h"
#include "base/system/ns3_version.h"
#include "base/version.h"
#include "model/scenario_reader.h"
#include "results/folder_layout.h"
#include "results/parts.h"
#include "results/stored_format.h"
#include "results/testcases_file.h"

namespace notspot {
namespace {

using nlohmann::ordered_json;

constexpr const char* format_key = "notspot-results";
constexpr std::size_t manifest_limit = std::size_t{1} << 30;

ordered_json encode_tests(const CampaignResults& results) {
  ordered_json tests = ordered_json::array();
  const TestCase* previous = nullptr;
  for (const Trial& trial : results.trials) {
    if (!trial.parent.empty() || (previous && previous->id == trial.test.id)) continue;
    previous = &trial.test;
    tests.push_back(
        {{"id", trial.test.id},
         {"steps", step_names(scenario_of(results, trial).process, trial.test.path.steps)},
         {"transitions", trial.test.path.transitions}});
    if (trial.scenario > 0) tests.back()["scenario"] = trial.scenario;
  }
  return tests;
}

TestCase decode_test(const ordered_json& object, const Process& process) {
  TestCase test{.id = object.at("id"), .path = {{process.start}, object.at("transitions")}};
  std::vector<StepId>& steps = test.path.steps;
  for (const TransitionId id : test.path.transitions)
    if (id < process.transitions.size() && process.transitions[id].from == steps.back())
      steps.push_back(process.transitions[id].to);
  if (steps.size() != test.path.transitions.size() + 1 ||
      !std::ranges::binary_search(process.ends, steps.back()) ||
      step_names(process, steps) != object.at("steps").get<std::vector<std::string>>())
    throw std::runtime_error{"test case " + test.id + " does not fit the scenario"};
  return test;
}

std::vector<std::string> trial_names(const std::vector<Trial>& trials) {
  std::vector<std::string> names;
  names.reserve(trials.size());
  for (const Trial& trial : trials)
    if (trial.parent.empty()) names.push_back(trial.name);
  return names;
}

ordered_json encode_source(const ScenarioSource& source) {
  return {{"file", source.file},
          {"overrides", source.overrides},
          {"text", source.text},
          {"attached", source.attached}};
}

Scenario decode_scenario(const ordered_json& source) {
  return parse_scenario({.file = source.at("file"),
                         .text = source.at("text"),
                         .overrides = source.at("overrides"),
                         .attached = source.value("attached", ordered_json::object())});
}

}  // namespace

void write_manifest(const CampaignResults& results) {
  ordered_json manifest{{format_key, results_format},
                        {"version", version()},
                        {"ns-3", loaded_ns3_version()},
                        {"seed", results.seed},
                        {"strategy", results.strategy},
                        {"budget", results.budget},
                        {"default-rules", results.default_rules},
                        {"scenario", encode_source(results.scenario.source)},
                        {"tests", encode_tests(results)},
                        {"trials", trial_names(results.trials)}};
  for (const Scenario& scenario : results.further)
    manifest["further"].push_back(encode_source(scenario.source));
  if (results.time_budget) manifest["time_budget"] = to_seconds(*results.time_budget);
  write_file_atomically(
      results.folder / manifest_file,
      manifest.dump(1, ' ', false, nlohmann::json::error_handler_t::replace) + "\n");
  write_testcases(results.scenario, results.folder);
}

bool holds_results(const std::filesystem::path& folder) {
  return begins_with_key(folder / manifest_file, format_key);
}

std::string recorded_ns3_version(const std::filesystem::path& folder) {
  return ordered_json::parse(read_text_file(folder / manifest_file, manifest_limit))
      .value("ns-3", "");
}

CampaignResults read_manifest(const std::filesystem::path& folder) {
  const auto manifest = ordered_json::parse(read_text_file(folder / manifest_file, manifest_limit));
  refuse_newer_format(folder, "these results have", manifest.at(format_key), results_format);

  CampaignResults results;
  results.folder = folder;
  results.scenario = decode_scenario(manifest.at("scenario"));
  for (const ordered_json& source : manifest.value("further", ordered_json::array()))
    results.further.push_back(decode_scenario(source));
  results.default_rules = manifest.value("default-rules", DefaultRules::cover_first);
  results.seed = manifest.at("seed");
  results.strategy = manifest.at("strategy");
  results.budget = manifest.at("budget");
  if (manifest.contains("time_budget"))
    results.time_budget = from_seconds(manifest.at("time_budget"));
  results.version = manifest.at("version");

  read_testcases(results.scenario, folder);
  const std::vector<const Scenario*> scenarios = scenarios_of(results);
  std::vector<std::vector<TestCase>> tests(scenarios.size());
  for (const ordered_json& test : manifest.at("tests")) {
    const auto part = test.value("scenario", std::size_t{0});
    if (const Process& process = scenarios.at(part)->process; !process.steps.empty())
      tests[part].push_back(decode_test(test, process));
  }
  list_trials(results, tests);
  if (trial_names(results.trials) != manifest.at("trials").get<std::vector<std::string>>())
    throw std::runtime_error{"the trials do not fit the scenario"};
  return results;
}

}  // namespace notspot
