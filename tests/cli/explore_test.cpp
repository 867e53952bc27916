#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

#include "base/system/files.h"
#include "tests/support/program.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

class ExplorePlace {
 public:
  // small.yaml has a cache for two minutes, and promises five.
  ExplorePlace() {
    const std::string rest = "expect: {cache-holds: {for: 5min}}\n" + sketch("S->A*->E");
    folder.write("sound.yaml", "app: {sample: 10s, transactions: {steps: 0}}\n" + rest);
    folder.write("small.yaml", "app: {sample: 10s, cache: 12, transactions: {steps: 0}}\n" + rest);
  }

  SubprocessResult notspot(const std::vector<std::string>& arguments) const {
    return run_notspot(arguments, folder.path());
  }
  nlohmann::json json(std::vector<std::string> arguments) const {
    arguments.emplace_back("--json");
    const SubprocessResult result = notspot(arguments);
    INFO(result.err);
    REQUIRE_FALSE(result.out.empty());
    return nlohmann::json::parse(result.out);
  }

  TempDir folder;
};

TEST_CASE("explore claims no outage that did not happen, and owns up to a short promise") {
  const ExplorePlace place;
  const std::vector<std::string> explore{"run",      "sound.yaml", "--set", "rules=[explore]",
                                         "--budget", "4",          "--set"};
  const auto with = [&](const std::string& setting) {
    std::vector<std::string> words = explore;
    words.push_back(setting);
    return place.notspot(words);
  };
  CHECK_THAT(
      with("expect.cache-holds.for=30s").err,
      Catch::Contains("no derived outage was over 30 s, so peers-told could miss no notice"));
  place.folder.write("sound.yaml",
                     "app: {sample: 10s}\nprocess: {start: a, steps: {a: {outage: 0.6}}}\n");
  CHECK_THAT(with("outages=sampled").out, Catch::Contains("though the scenario"));
}

TEST_CASE("explore ends with a failure shrunk, and says what it tried") {
  const ExplorePlace place;
  const SubprocessResult run = place.notspot(
      {"run", "small.yaml", "--set", "rules=[explore]", "--budget", "8", "--out", "r"});
  CHECK(run.status == 1);
  CHECK_THAT(run.out, Contains("Shrunk: 3 steps, 1 outage of") && Contains("from 1 s to 5 min") &&
                          Contains("restart (the scenario names none") &&
                          Contains("drop: dns ('dns' would do nothing"));
  const auto failed = place.json({"log", "r", "--verdict", "fail"})["runs"].at(0);
  CHECK(failed.contains("parent"));
  CHECK(place.json({"replay", "r", failed["number"].dump()})["identical"] == true);
  CHECK(place.json({"compare", "r"}).is_object());
}

TEST_CASE("two causes of one check's failure are told apart") {
  const SubprocessResult run = ExplorePlace{}.notspot(
      {"run", "small.yaml", "--no-shrink", "--set", "app.faults=[cache-lost-on-restart]", "--set",
       "checks=[cache-holds]", "--set",
       "rules=[{select: not tc/parent, derive: {outage: [1min, 4min], restart: [none, device]}}]"});
  CHECK_THAT(run.out,
             Contains("cache-holds failed in 2 runs\n  Run 3 (T1@4min):") &&
                 Contains("cache-holds failed in 1 run\n  Run 2 (T1@1min+restart-device):"));
}

TEST_CASE("rules choose among several scenarios from one log") {
  const ExplorePlace place;
  place.folder.write("both.yaml", R"(
rules:
  - {select: 'tc/scenario = "small" and not tc/parent', derive: {outage: 4min}}
  - select: 'not tc/parent and tc/scenario != {log/verdict = "fail"}:log/scenario'
    derive: {outage: [$(log/time/response)s, 4min, 5s]}
)");
  const auto run = [&](const std::string& budget) {
    return place.json({"run", "sound.yaml", "small.yaml", "--set", "rules=[both.yaml]", "--out",
                       "r", "--resume", "--budget", budget});
  };
  CHECK(run("2")["runs"].size() == 2);
  const auto whole = run("9");
  std::string plan;
  for (const auto& one : whole["runs"])
    plan += one["name"].get<std::string>() + " " + one["verdict"].get<std::string>() + ", ";
  CHECK(plan == "small/T1@4min fail, sound/T1@4min pass, sound/T1@5s pass, ");
  CHECK(whole["reason"] == "small: 1 of 1 run failed.");
  CHECK(whole["runs"][0].contains("shrunk"));
  CHECK_THAT(read_bytes(place.folder.path() / "r/report.html"),
             Contains("by-scenario/2/report.html"));
  CHECK(place.notspot({"replay", "r", "1"}).status == 1);
  CHECK(place.json({"replay", "r", "3"})["identical"] == true);
  CHECK(place.notspot({"shrink", "r", "1", "--budget", "3"}).status == 0);
  CHECK_THAT(place.notspot({"log", "r", "--explain"}).out, Contains("derives sound/T1@5s"));
  CHECK(place.notspot({"run", "sound.yaml", "--out", "r", "--resume"}).status == 2);
}

TEST_CASE("a scenario that no rule chose has not passed") {
  const ExplorePlace place;
  const auto run = place.json({"run", "sound.yaml", "small.yaml", "--budget", "1"});
  CHECK(run["verdict"] == "none");
  CHECK(run["reason"] == "small: No trial was run.");
  CHECK_THAT(place.notspot({"run", "sound.yaml", "sound.yaml"}).err,
             Contains("two scenarios are named 'sound'"));
}

}  // namespace
}  // namespace notspot::testing
