#include "model/doubts.h"

#include <catch2/catch.hpp>

#include "model/scenario_reader.h"

namespace notspot::testing {
namespace {

std::string doubts_of(const std::string& steps, const std::string& transitions,
                      const std::vector<std::string>& overrides = {}) {
  const Scenario scenario = parse_scenario(
      {"s.yaml",
       "process: {start: S, ends: [E], steps: {" + steps + "}, transitions: [" + transitions + "]}",
       overrides});
  std::string all;
  for (const Diagnostic& doubt : doubts_about(scenario, find_zones(scenario.process, 0.5)))
    all += doubt.message + "\n";
  return all;
}

TEST_CASE("a limited transition that cuts a step with an outage of 0 is doubted") {
  const std::string way = "S -> A, {from: A, to: B, outage: 0.6}, B -> E";
  CHECK(
      doubts_of("S: {}, A: {outage: 0}, B: {outage: 0}, E: {}", way) ==
      "the limited transition A -> B cuts the link for all of 'A' and 'B', despite 'outage: 0'\n");
  CHECK(doubts_of("S: {outage: 0}, A: {}, B: {}, E: {}", way).empty());
  CHECK(doubts_of("S: {}, A: {outage: 0}, B: {}, E: {}", way, {"outages=sampled"}).empty());
}

TEST_CASE("a move that is faster than sound is doubted") {
  const std::string steps =
      "S: {at: [0, 0]}, W: {}, T: {duration: 10min, at: [12000, 0], outage: 0.9}, E: {}";
  CHECK(doubts_of(steps, "S -> W -> T -> E").empty());
  CHECK(doubts_of(steps, "S -> W -> T -> E", {"vary.outage=[1h, 5s]"}) ==
        "'device' moves 12000 m in 5 s in step 'T', an impossible speed of 2400 m/s\n");
  CHECK_THAT(doubts_of(steps, "S -> W -> T -> E", {"process.steps.E.at=[0, 0]"}),
             Catch::Contains("in step 'E', an impossible speed of 400 m/s"));
}

TEST_CASE("a model whose limited steps are all out of reach is doubted") {
  const std::string steps = "S: {}, Y: {outage: 0.9}, Z: {outage: 0.9}, E: {}";
  CHECK(doubts_of(steps, "S -> E, Z -> E") ==
        "every limited part is out of reach, so no crossing can be tested: Y, Z\n");
  CHECK(doubts_of(steps, "S -> Y -> E").empty());
  CHECK(doubts_of("S: {}, E: {}", "S -> E").empty());
}

TEST_CASE("a defect at a place that no crossing meets is doubted") {
  const auto placed = [](const std::string& place) {
    return doubts_of("S: {}, A: {outage: 1}, B: {outage: 1}, E: {}", "S -> A -> B -> E",
                     {"app.faults=[{fault: x, " + place + "}]"});
  };
  for (const std::string met : {"entry: A", "exit: B", "entry: A, exit: B, step: B", "step: A"})
    CHECK(placed(met).empty());
  for (const std::string unmet : {"entry: B", "entry: A, exit: A", "step: S", "entry: A, step: E"})
    CHECK_THAT(placed(unmet), Catch::StartsWith("no crossing meets the place of the defect x"));
  CHECK_THROWS_WITH(placed("step: AA"), Catch::Contains("unknown step 'AA'"));
}

}  // namespace
}  // namespace notspot::testing
