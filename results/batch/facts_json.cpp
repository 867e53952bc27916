#include "results/batch/facts_json.h"
#include "results/caveat_json.h"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace notspot {
namespace {

using nlohmann::json;

// In the order of the enumeration.
const std::vector<std::string> link_plan_names{"up", "sampled", "cut"};

template <class Enum>
Enum enumerator(const std::vector<std::string>& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) throw std::runtime_error{"'" + name + "' means nothing here"};
  return static_cast<Enum>(found - names.begin());
}

Verdict verdict_at(const json& name) { return verdict_named(name.get<std::string>()).value(); }

}  // namespace

json encode_suite_facts(const SuiteFacts& suite) {
  json tests = json::array();
  for (const TestCase& test : suite.tests)
    tests.push_back(
        {{"id", test.id}, {"steps", test.path.steps}, {"transitions", test.path.transitions}});
  return {{"threshold", suite.threshold},     {"criterion", suite.criterion},
          {"algorithm", suite.algorithm},     {"total_steps", suite.total_steps},
          {"in_seconds", suite.in_seconds},   {"cost", suite.cost},
          {"lower_bound", suite.lower_bound}, {"goals", suite.goals},
          {"planned", suite.planned},         {"trials", suite.trials},
          {"tests", std::move(tests)}};
}

SuiteFacts decode_suite_facts(const json& object) {
  SuiteFacts suite{.threshold = object.at("threshold"),
                   .criterion = object.at("criterion"),
                   .algorithm = object.at("algorithm"),
                   .total_steps = object.at("total_steps"),
                   .in_seconds = object.at("in_seconds"),
                   .cost = object.at("cost"),
                   .lower_bound = object.at("lower_bound"),
                   .goals = object.at("goals"),
                   .planned = object.at("planned"),
                   .trials = object.at("trials")};
  for (const json& test : object.at("tests"))
    suite.tests.push_back({test.at("id"), {test.at("steps"), test.at("transitions")}});
  return suite;
}

json encode_run_facts(const RunFacts& run) {
  json object = json::object();
  object["number"] = run.number;
  object["name"] = run.name;
  object["test"] = run.test;
  object["rule"] = run.rule;
  object["seed"] = run.seed;
  object["verdict"] = to_string(run.verdict);
  json& checks = object["checks"] = json::object();
  for (const auto& [name, verdict] : run.checks.by_name()) checks[name] = to_string(verdict);
  object["error"] = run.error;
  object["simulated"] = run.simulated;
  object["down"] = run.down;
  object["executed"] = run.executed;
  json& exposures = object["exposures"] = json::array();
  for (const Exposure& e : run.exposures)
    exposures.push_back(json::array({e.step, link_plan_names[static_cast<std::size_t>(e.plan)],
                                     e.visits, e.time, e.modelled, e.down}));
  object["measurements"] = run.measurements;
  object["history_digest"] = run.history_digest;
  return object;
}

RunFacts decode_run_facts(const json& object) {
  RunFacts run{.number = object.at("number"),
               .name = object.at("name"),
               .test = object.at("test"),
               .rule = object.at("rule"),
               .seed = object.at("seed"),
               .verdict = verdict_at(object.at("verdict")),
               .error = object.at("error"),
               .simulated = object.at("simulated"),
               .down = object.at("down"),
               .executed = object.at("executed"),
               .measurements = object.at("measurements"),
               .history_digest = object.at("history_digest")};
  for (const auto& [name, verdict] : object.at("checks").items())
    run.checks.set(name, verdict_at(verdict));
  for (const json& e : object.at("exposures"))
    run.exposures.push_back({e.at(0), enumerator<LinkPlan>(link_plan_names, e.at(1)), e.at(2),
                             e.at(3), e.at(4), e.at(5)});
  return run;
}

json encode_journal_end(const JournalEnd& end) {
  return {{"ending", to_string(end.ending)},
          {"verdict", to_string(end.verdict)},
          {"keep", keep_names[static_cast<std::size_t>(end.keep)]},
          {"generate_seconds", end.generate_seconds},
          {"host", end.host},
          {"build", end.build},
          {"runs", end.runs},
          {"failed", end.failed},
          {"errors", end.errors},
          {"run_seconds", end.run_seconds},
          {"measured", end.measured},
          {"checks", end.checks},
          {"caveats", end.caveats ? json(*end.caveats) : json{}}};
}

JournalEnd decode_journal_end(const json& object) {
  const json caveats = object.value("caveats", json{});
  return {.ending = ending_named(object.at("ending").get<std::string>()).value(),
          .verdict = verdict_at(object.at("verdict")),
          .keep = enumerator<Keep>(keep_names, object.at("keep")),
          .generate_seconds = object.at("generate_seconds"),
          .host = object.at("host"),
          .build = object.at("build"),
          .runs = object.at("runs"),
          .failed = object.at("failed"),
          .errors = object.at("errors"),
          .run_seconds = object.at("run_seconds"),
          .measured = object.at("measured"),
          .checks = object.value("checks", std::set<std::string>{}),
          .caveats = caveats.is_null() ? std::nullopt : std::optional{caveats.get<Caveats>()}};
}

}  // namespace notspot
