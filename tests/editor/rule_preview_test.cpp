#include <catch2/catch.hpp>

#include "executors/factory.h"
#include "tests/editor/calls.h"
#include "tests/support/places.h"
#include "tests/support/program.h"

namespace notspot::testing {
namespace {

namespace fs = std::filesystem;

const std::string three_lengths = tunnel + R"(app: {sample: 2s, faults: [offline-data-not-cached]}
vary: {outage: [1s, 2min, 3min]}
)";
const std::string longest_first = R"(rules:
  - stop-when: 'count({log/verdict = "fail"}:log) >= 2'
  - name: long
    select: 'not (tc/id = {log}:log/name) and tc/variation/outage > 60'
    pick: max tc/crossing/length
  - confirm
)";

// Result folders go into the working folder.
struct Bench {
  explicit Bench(const std::string& text) {
    fs::current_path(folder.path());
    folder.write("m.yaml", text);
    workspace.emplace("m.yaml", editor::RunSettings{executor_factory()});
  }
  ~Bench() { fs::current_path(before); }
  Bench(const Bench&) = delete;
  Bench& operator=(const Bench&) = delete;

  Json call(const std::string& name, const Json& request) {
    return workspace.value().call(name, request);
  }
  Json plan(const Json& choices = Json::object()) {
    Json request{{"suite", 0}, {"log", ""}, {"edits", Json::array()}};
    request.update(choices);
    return call("plan", request);
  }

  fs::path before = fs::current_path();
  TempDir folder;
  std::optional<Workspace> workspace;
};

TEST_CASE("the preview says which trials a rule finds eligible, and what rules out the others") {
  Bench bench{three_lengths + longest_first};
  Json plan = bench.plan();
  const Json& rule = plan["rules"][1];
  CHECK(rule["eligible"]["names"] == Json::array({"T1@2min", "T1@3min"}));
  CHECK(rule["conditions"][0]["drops"]["count"] == 0);
  CHECK(rule["conditions"][1]["text"] == "tc/variation/outage > 60");
  CHECK(rule["conditions"][1]["drops"]["names"] == Json::array({"T1@1s"}));
  CHECK(plan["rules"][2]["item"] == 2);
  CHECK(plan["next"]["trial"] == "T1@3min");
}

TEST_CASE("a campaign goes pick by pick as it does on the command line, and as Run all does") {
  Bench bench{three_lengths + longest_first};
  std::string log;
  for (const char* trial : {"T1@3min", "T1@2min"}) {
    Json plan = bench.plan({{"log", log}});
    REQUIRE(plan["next"]["trial"] == trial);
    REQUIRE(plan["canStep"] == true);
    log = bench.call("run", {{"suite", 0}, {"test", ""}, {"after", log}})["folder"];
  }
  CHECK_FALSE(bench.plan({{"log", log}})["next"].contains("trial"));
  CHECK(bench.plan({{"log", log}, {"records", 1}})["canStep"] == false);

  bench.call("generate", by_default);
  Json all = bench.call("run", {{"suite", 1}, {"test", ""}});
  CHECK(all["unfinished"] == Json::array({"T1"}));
  CHECK(bench.call("run", {{"suite", 1}, {"test", "T1"}})["runs"].size() == 3);
  run_notspot({"run", "m.yaml", "--out", "whole", "--no-shrink"}, ".");
  const auto logged = [](const std::string& folder) {
    return Json::parse(run_notspot({"log", folder, "--json"}, ".").out).at("runs");
  };
  CHECK(logged("whole").size() == 2);
  CHECK(logged(log) == logged("whole"));
  CHECK(logged(all["folder"]) == logged("whole"));
}

TEST_CASE("a rule that is being typed is tried against the log of other rules") {
  Bench bench{three_lengths + longest_first};
  run_notspot({"run", "m.yaml", "--out", "past", "--no-shrink"}, ".");
  const Json typed = Json::parse(R"([{"kind": "set-key",
      "way": [{"key": "rules"}, {"key": 1}, {"key": "select"}],
      "value": "tc/id = {log/verdict = \"fail\"}:log/name"}])");
  Json plan = bench.plan({{"log", "past"}, {"records", 1}, {"edits", typed}});
  CHECK(plan["logs"] == Json::array({"past"}));
  CHECK(plan["rules"][1]["eligible"]["names"] == Json::array({"T1@3min"}));
  CHECK(plan["next"]["departsAt"] == 1);
  CHECK(plan["canStep"] == false);
  CHECK(bench.call("state", {})["unsaved"] == false);
}

TEST_CASE("a rule's errors and warnings are those of the command line") {
  const auto [rule, kind] =
      GENERATE(std::pair{"tc/step = ", "error"}, std::pair{"tc/step = \"X\"", "warning"});
  Bench bench{tunnel + "rules:\n  - hunt\n  - select: '" + rule + "'\n"};
  Json plan = bench.plan();
  const Json found = plan.value("problem", plan["warnings"][0]);
  CHECK(found["path"] == Json::array({"rules", 1, "select"}));
  const Diagnostic shown{
      {found["file"], found["line"], found["column"]}, found["message"], found["hint"]};
  CHECK_THAT(run_notspot({"run", "m.yaml"}, ".").err, Catch::Contains(to_string(shown, kind)));
  CHECK(bench.call("state", {}).contains("problem") == (std::string{kind} == "error"));
}

}  // namespace
}  // namespace notspot::testing
