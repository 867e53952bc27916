#include <catch2/catch.hpp>

#include "controller/reruns.h"
#include "controller/smoke.h"
#include "tests/controller/fake_executor.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;

TEST_CASE("a run that lagged is run again with half as many beside it") {
  Reruns reruns{8};
  for (std::size_t trial = 0; trial < 8; ++trial) reruns.started({trial});
  CHECK_FALSE(reruns.finished({0}, Rerun::with_less_beside));
  for (std::size_t trial = 1; trial <= 4; ++trial) {
    CHECK_FALSE(reruns.has_room_for({0}));
    CHECK(reruns.finished({trial}, Rerun::no));
  }
  REQUIRE(reruns.has_room_for({0}));
  reruns.started({0});
  CHECK(reruns.attempt_at({0}).number == 2);
  CHECK_FALSE(reruns.has_room_for({8}));
}

TEST_CASE("a run that lags twice alone stands") {
  Reruns reruns{1};
  reruns.started({});
  CHECK_FALSE(reruns.finished({}, Rerun::with_less_beside));
  reruns.started({});
  CHECK(reruns.finished({}, Rerun::with_less_beside));
}

// Takes as long as the trial's outage.
class WaitingExecutor final : public Executor {
 public:
  void execute(const Execution& /*execution*/, const EventSink& /*sink*/) override {}
  Duration time_limit(const Trial& /*trial*/) const override { return 1h; }
  Duration expected_time(const Trial& trial) const override {
    return trial.variation.outage.value_or(0s);
  }
  Crowding crowding() const override { return {16, 1s}; }
};

TEST_CASE("the estimate follows the workers, the budget and the rules") {
  const auto estimate = [](const std::string& more_yaml, const CampaignOptions& options) {
    const Scenario scenario =
        scenario_from(more_yaml + "vary: {outage: [60s, 10s, 20s, 30s]}\n" + sketch("S->A*->E"));
    Campaign campaign{scenario,
                      find_zones(scenario.process, 0.5),
                      {{"T1", path_of(scenario.process, "S A E")}},
                      options};
    return campaign.estimate(WaitingExecutor{}).total;
  };
  CHECK(estimate("", {.jobs = 1}) == 120s);
  CHECK(estimate("", {.jobs = 2}) == 61s);  // The second worker starts a second later.
  CHECK(estimate("", {.jobs = 4}) == 60s);
  CHECK(estimate("", {.budget = 2, .jobs = 1}) == 90s);  // The longest two.
  CHECK(estimate("rules: [{name: again, select: tc}]\n", {.budget = 2048, .jobs = 1}) ==
        2048 * 60s);
}

TEST_CASE("a smoke test is short however long the journey, and takes the path that acts most") {
  const Scenario scenario = scenario_from(R"(
devices: {truck: {link: plain, programs: [{run: [sensor], produces: {every: 1h}}]}}
process:
  start: S
  steps: {S: {duration: 1d}, A: {outage: 1, duration: 5h}, B: {send: hello}, E: {}}
  transitions: [S -> A -> E, A -> B -> A]
recover: 1h
)");
  const Process& process = scenario.process;
  const SmokeTest test = plan_smoke_test(
      scenario, find_zones(process, 0.5),
      {{"T1", path_of(process, "S A E")}, {"T2", path_of(process, "S A B A B A E")}});
  CHECK(test.trial.name == "T2");
  CHECK(test.length > 20s);
  CHECK(test.length <= 40s);
}

}  // namespace
}  // namespace notspot::testing
