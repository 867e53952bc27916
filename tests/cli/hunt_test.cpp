#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "base/system/files.h"
#include "results/record_json.h"
#include "results/result_folder.h"
#include "tests/support/program.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

// s.yaml has two test cases in two lengths. The cache holds 12 readings, made 10 s apart.
class HuntPlace {
 public:
  HuntPlace() {
    folder_.write(
        "s.yaml",
        "app: {sample: 10s, cache: 12, transactions: {steps: 0}}\nvary: {outage: [1min, 5min]}\n"
        "rules: [cover-first]\n" +
            sketch("S->A*->X->B*->E, S->Y->Z->Z2->C*->E, X->E"));
  }

  SubprocessResult notspot(const std::vector<std::string>& arguments) const {
    return run_notspot(arguments, folder_.path());
  }
  nlohmann::json json(std::vector<std::string> arguments) const {
    arguments.emplace_back("--json");
    const SubprocessResult result = notspot(arguments);
    INFO(result.err);
    REQUIRE_FALSE(result.out.empty());
    return nlohmann::json::parse(result.out);
  }
  std::string log_of(const std::string& name) const {
    std::string log;
    for (const Record& record : load_results(folder_.path() / name).records)
      log += encode_record(record) + read_bytes(folder_.path() / name / record.history);
    return log;
  }

  TempDir folder_;
};

TEST_CASE("log lists, filters and explains records, and exports what select reads") {
  const HuntPlace place;
  const auto runs = place.json({"run", "s.yaml", "--out", "r", "--explain"})["runs"];
  REQUIRE(runs.size() == 4);
  CHECK(runs[3]["explanation"][0]["rule"] == "cover-first: cover first");
  CHECK_THAT(place.notspot({"log", "r"}).out, Contains("4    T2@5min  fail"));
  CHECK_THAT(
      place.notspot({"log", "r", "--explain", "--where", "log[last]"}).out,
      Catch::StartsWith("Run 4 (T2@5min): fail\n  - \"cover-first: cover first\" has no trial"));
  CHECK(place.json({"log", "r", "--failed", "cache-holds"})["runs"].size() == 2);
  CHECK(
      place.json({"log", "r", "--where", "log/measurements/longest-outage = 60"})["runs"].size() ==
      2);
  CHECK(place.json({"log", "r", "--trials", "--where", "tc/step = \"C\""})["trials"].size() == 2);
  CHECK_THAT(place.notspot({"log", "r", "--where", "log/verdikt"}).err,
             Contains("--where:1:5: warning"));

  place.folder_.write("tests.xml", place.notspot({"log", "r", "--trials", "--xml"}).out);
  place.folder_.write("log.xml", place.notspot({"log", "r", "--xml"}).out);
  CHECK(place
            .notspot({"select", "tc/id = {log/nearness/cache-holds > 1}:log/name", "--tests",
                      "tests.xml", "--log", "log.xml"})
            .out == "T1@5min\nT2@5min\n");
}

TEST_CASE("resume goes on after kill -9, and refuses another campaign") {
  const HuntPlace place;
  const std::string rules = "rules=[{select: tc, pick: random}]";
  const std::vector<std::string> run{"run", "s.yaml", "--set", rules, "--no-shrink", "--seed", "5"};
  const auto with = [&](std::vector<std::string> arguments, const std::vector<std::string>& more) {
    arguments.insert(arguments.end(), more.begin(), more.end());
    return arguments;
  };
  place.notspot(with(run, {"--out", "whole", "--resume"}));
  const char* killer =
      R"("$@" & until [ -e cut/runs/0002.jsonl ]; do sleep 0.01; done; kill -9 $!)";
  run_subprocess(with(with({"sh", "-c", killer, "sh", notspot_program()}, run), {"--out", "cut"}),
                 {.folder = place.folder_.path()});
  const SubprocessResult other =
      place.notspot({"run", "s.yaml", "--out", "cut", "--resume", "--seed", "1"});
  CHECK(other.status == 2);
  CHECK_THAT(other.err, Contains("the campaign in this folder has --seed 5"));
  CHECK(place.json({"run", "s.yaml", "--out", "cut", "--resume"})["runs"].size() == 12);
  CHECK(place.log_of("cut") == place.log_of("whole"));
}

TEST_CASE("a budget of time or of trials ends a campaign, and resume raises it") {
  const HuntPlace place;
  const auto run = [&](const std::string& out, const std::string& budget) {
    return place.json({"run", "s.yaml", "--set", "rules=[{select: tc, pick: random}]", "--out", out,
                       "--resume", "--budget", budget});
  };
  // The rule never runs out, and no worker starts and ends in a millisecond.
  const auto hurried = run("parts", "1ms");
  CHECK(hurried["ending"] == "budget");
  CHECK(hurried["time_budget"] == 0.001);
  CHECK(hurried["verdict"] != "pass");
  CHECK(run("parts", "2")["runs"].size() == 2);
  CHECK(run("parts", "3")["runs"].size() == 3);
  CHECK(place.notspot({"run", "s.yaml", "--out", "parts", "--resume", "--budget", "2"}).status ==
        2);
  run("whole", "3");
  CHECK(place.log_of("parts") == place.log_of("whole"));
}

TEST_CASE("a shrunk failure is a scenario that fails by itself") {
  const HuntPlace place;
  CHECK_THAT(place.notspot({"run", "s.yaml", "--out", "r"}).out,
             Contains("Shrunk: 4 steps, 1 outage of") && Contains("r/shrunk/"));
  CHECK(place.notspot({"shrink", "r", "1"}).status == 2);
  const auto shrunk = place.json({"shrink", "r", "3", "--out", "small"});
  CHECK(shrunk["steps"] == nlohmann::json{"S", "A", "X", "E"});
  REQUIRE(shrunk["outages"].size() == 1);
  // The thirteenth reading is made by 130 s, and the device takes up to 8 s to come back.
  CHECK(shrunk["outages"][0]["seconds"] > 110);
  CHECK(shrunk["outages"][0]["seconds"] <= 131);
  remove(place.folder_.path() / "s.yaml");
  const auto again = place.json({"run", "small/shrunk.yaml"})["runs"];
  REQUIRE(again.size() == 1);
  CHECK(again[0]["checks"] == shrunk["checks"]);
  CHECK(again[0]["checks"]["cache-holds"] == "fail");
}

TEST_CASE("a cache of 600 readings at one a second holds ten minutes") {
  const auto limit = HuntPlace{}.json({"limit", "s.yaml", "--set", "app={cache: 600}", "--check",
                                       "cache-holds", "--min", "4min", "--max", "16min",
                                       "--resolution", "5s"})["checks"]["cache-holds"];
  CHECK(limit["result"] == "edge");
  CHECK(limit["survives"].get<double>() == Approx(600).epsilon(0.05));
  CHECK(limit["fails"].get<double>() == Approx(600).epsilon(0.05));
  CHECK(limit["confirmed"] == true);
}

}  // namespace
}  // namespace notspot::testing
