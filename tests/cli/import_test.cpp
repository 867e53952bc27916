#include <catch2/catch.hpp>
#include <cmath>
#include <nlohmann/json.hpp>
#include <set>

#include "base/system/files.h"
#include "model/scenario_reader.h"
#include "tests/support/program.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

nlohmann::json json_from_notspot(std::vector<std::string> arguments, const TempDir& dir) {
  arguments.emplace_back("--json");
  const SubprocessResult result = run_notspot(arguments, dir.path());
  INFO(result.err);
  REQUIRE(result.status <= 1);
  return nlohmann::json::parse(result.out);
}

TEST_CASE("an imported name with signs in it reaches the test cases as it is") {
  const TempDir dir;
  dir.write("a.txt", R"(digraph { "S" -> "a & b"; "a & b" -> E; S -> E })");
  const auto report =
      json_from_notspot({"import", "a.txt", "-o", "a.yaml", "--outage", "a*=0.9"}, dir);
  CHECK(report["format"] == "dot");
  CHECK(report["steps"] == 3);
  CHECK(report["transitions"] == 3);
  CHECK(report["warnings"].empty());
  CHECK(json_from_notspot({"generate", "a.yaml"}, dir)["tests"][0]["steps"] ==
        nlohmann::json{"S", "a & b", "E"});
}

TEST_CASE("an exported graph imports as the same process") {
  const TempDir dir;
  const Process before = read_scenario(dir.write("a.yaml", R"(process:
  start: S
  ends: [S, 'say "<b>\N\']
  steps: {'say "<b>\N\': {}, a & b: {outage: 0.9}, S: {}}
  transitions:
    - S -> a & b -> S
    - {from: S, to: 'say "<b>\N\', id: x &amp; y, outage: 0.7}
)"))
                             .process;
  run_notspot({"generate", "a.yaml", "-o", "a.dot"}, dir.path());
  CHECK(json_from_notspot({"import", "a.dot", "-o", "b.yaml"}, dir)["warnings"].empty());
  const Process after = read_scenario(dir.path() / "b.yaml").process;
  const auto facts = [](const Process& process) {
    std::vector<std::pair<std::string, double>> all;
    all.reserve(process.steps.size() + process.transitions.size());
    for (const Step& step : process.steps) all.emplace_back(step.name, step.outage);
    for (TransitionId id = 0; id < process.transitions.size(); ++id)
      all.emplace_back(describe_transition(process, id), process.transitions[id].outage);
    return all;
  };
  CHECK(facts(after) == facts(before));
  CHECK(after.start == before.start);
  CHECK(after.ends == before.ends);
}

TEST_CASE("import joins files at their shared states") {
  const TempDir dir;
  const std::string edge = R"(], "edges": [{"sourceVertexId": "1", "targetVertexId": "2"}]}]})";
  dir.write("a",
            R"({"models": [{"vertices": [{"id": "1"}, {"id": "2", "sharedState": "x"})" + edge);
  dir.write("b",
            R"({"models": [{"vertices": [{"id": "1", "sharedState": "x"}, {"id": "2"})" + edge);
  const auto report = json_from_notspot({"import", "a", "b", "-o", "s.yaml"}, dir);
  CHECK(report["steps"] == 3);
  CHECK(report["warnings"].empty());
}

TEST_CASE("import and learn lose no file") {
  const TempDir dir;
  const std::string ours = dir.write("ours.yaml", sketch("S->E"));
  dir.write("bad.dot", "digraph { a -> ");
  dir.write("log.csv", "trip,time,step,online\n1,0,S,1\n");
  CHECK(run_notspot({"import", "bad.dot", "-o", "ours.yaml"}, dir.path()).status == 2);
  CHECK(run_notspot({"learn", "log.csv", "-o", "./log.csv"}, dir.path()).status == 2);
  dir.write("batch.json", "{}");
  CHECK_THAT(run_notspot({"learn", ".", "-o", "new.yaml"}, dir.path()).err,
             Catch::Contains("a batch mixes scenarios"));
  const SubprocessResult forgot = run_notspot({"learn", "log.csv", "-o", "ours.yaml"}, dir.path());
  CHECK(forgot.status == 2);
  CHECK_THAT(forgot.err, Catch::Contains("--update"));
  CHECK(read_bytes(ours) == sketch("S->E"));
}

TEST_CASE("learning from sampled runs recovers the model") {
  const TempDir dir;
  const Scenario known = read_scenario(dir.write("known.yaml", R"(
outages: sampled
burst: 2s
recover: 10s
app: {sample: 30s}
devices: {truck: {link: plain}}
process:
  start: S
  steps:
    S: {duration: 20s}
    A: {duration: 60s, outage: 0.8}
    B: {duration: 45s, outage: 0.6}
    C: {duration: 90s, outage: 0.25}
    E: {duration: 5s}
  transitions: [S -> A -> C -> E, S -> B -> E]
rules:
  - {name: first, select: 'tc/id = "T1"', max-uses: 20}
  - {name: second, select: 'tc/id = "T2"', max-uses: 20}
)"));
  run_notspot({"run", "known.yaml", "--out", "runs", "--budget", "40"}, dir.path());
  const auto report = json_from_notspot({"learn", "runs", "-o", "learned.yaml"}, dir);
  CHECK(report["seen"]["trips"] == 40);

  const Scenario learned = read_scenario(dir.path() / "learned.yaml");
  const auto arrows = [](const Process& process) {
    std::set<std::string> all;
    for (TransitionId id = 0; id < process.transitions.size(); ++id)
      all.insert(describe_transition(process, id));
    return all;
  };
  CHECK(arrows(learned.process) == arrows(known.process));
  CHECK(step_names(learned.process, learned.process.ends) == std::vector<std::string>{"E"});
  for (const Step& truth : known.process.steps) {
    const Step& step = learned.process.steps[step_named(learned.process, truth.name)];
    // The share of time that a two-state chain is down has the variance 2 p (1-p)^2 burst / time.
    const double p = truth.outage;
    const double error =
        std::sqrt(2 * p * (1 - p) * (1 - p) * 2 / (20 * to_seconds(truth.duration)));
    CHECK(step.outage == Approx(p).margin(4 * error));
    CHECK(step.duration == truth.duration);
    CHECK(learned.devices[step.device].name == "truck");
  }

  dir.write("old.yaml", sketch("S->A, A->C*, C*->E, S->B*, B*->E"));
  CHECK(json_from_notspot({"learn", "runs", "-o", "old.yaml", "--update"}, dir)["zones_changed"] ==
        nlohmann::json::parse(R"([{"change": "new", "before": [], "after": ["A"]},
                                  {"change": "gone", "before": ["C"], "after": []}])"));
}

}  // namespace
}  // namespace notspot::testing
