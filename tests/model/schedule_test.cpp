#include "model/schedule.h"

#include <catch2/catch.hpp>

#include "base/text/text.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;

Schedule schedule_of(const Scenario& scenario, const std::string& steps, Seed seed = 1) {
  const Trial trial = make_trials(scenario, {{"T1", path_of(scenario.process, steps)}}).front();
  return make_schedule(scenario, find_zones(scenario.process, scenario.threshold), trial, seed);
}

// Such as "0-30 30-60".
template <class Timed>
std::string spans(const std::vector<Timed>& items) {
  std::vector<std::string> texts;
  texts.reserve(items.size());
  for (const Timed& item : items)
    texts.push_back(format_seconds(item.time.begin) + "-" + format_seconds(item.time.end));
  return joined(texts, " ");
}

double down_share(const Schedule& schedule, std::size_t position) {
  const Interval& step = schedule.visits[position].time;
  Duration down{};
  for (const PlannedOutage& outage : schedule.outages)
    down += std::max(std::min(outage.time.end, step.end) - std::max(outage.time.begin, step.begin),
                     Duration{});
  return to_seconds(down) / to_seconds(step.length());
}

TEST_CASE("a crossing waits until the last one has been recovered from") {
  const Schedule schedule =
      schedule_of(scenario_from(sketch("S->A*->B*->M->C*->E")), "S A B M C E");
  CHECK(spans(schedule.visits) == "0-30 30-60 60-90 90-120 270-300 300-330");
  CHECK(spans(schedule.outages) == "30-90 270-300");
  CHECK(schedule.end == 510s);
}

TEST_CASE("a variation scales the steps of every crossing") {
  const Scenario scenario =
      scenario_from(sketch("S->A*->B*->M->C*->E"),
                    {"process.steps.B.duration=90s", "vary.outage=8s", "recover=0s"});
  const Schedule schedule = schedule_of(scenario, "S A B M C E");
  CHECK(spans(schedule.visits) == "0-30 30-32 32-38 38-68 68-76 76-106");
  CHECK(spans(schedule.outages) == "30-38 68-76");
}

TEST_CASE("trials are test cases times variations") {
  std::vector<std::string> names;
  for (const Trial& trial : make_trials(
           scenario_from(sketch("S*"), {"vary.outage=[as-modelled, 600s]"}), {{"T1"}, {"T2"}}))
    names.push_back(trial.name);
  CHECK(joined(names) == "T1, T1@10min, T2, T2@10min");
}

TEST_CASE("a crossing cuts each of its linked devices, and needs one") {
  const std::string yaml =
      "devices: {hub: {}, a: {link: plain}, b: {link: plain}, c: {link: plain}}\n" +
      sketch("S->A*->B*->E");
  const Schedule schedule =
      schedule_of(scenario_from(yaml, {"process.steps.B.device=c"}), "S A B E");
  CHECK(spans(schedule.outages) == "30-90 30-90");
  CHECK(schedule.outages[0].device == 1);
  CHECK(schedule.outages[1].device == 3);
  const Scenario wired =
      scenario_from(yaml, {"process.steps.A.device=hub", "process.steps.B.device=hub"});
  CHECK_THAT(error_from([&] { schedule_of(wired, "S A B E"); }),
             Catch::StartsWith(
                 "test.yaml:6:5: error: the crossing from 'A' to 'B' has no device with a link"));
}

TEST_CASE("a trial that cannot be played is refused") {
  const auto error_with = [](const std::vector<std::string>& overrides) {
    return error_from([&] { schedule_of(scenario_from(sketch("S->A*->E"), overrides), "S A E"); });
  };
  CHECK_THAT(error_with({"process.steps.A.duration=0s"}), Catch::Contains("takes no time"));
  CHECK_THAT(error_with({"vary.outage=31d"}), Catch::Contains("over the limit of 30 d"));
  CHECK_THAT(error_with({"vary.outage=9d", "outages=sampled", "burst=1ms"}),
             Catch::Contains("1000000 outages"));
}

TEST_CASE("sampled down time has the step's share, in bursts of the given mean") {
  const double p = GENERATE(0.05, 0.3, 0.8);
  const Schedule schedule = schedule_of(
      scenario_from(sketch("S"),
                    {"outages=sampled", "burst=2s",
                     "process.steps.S={duration: 100000s, outage: " + std::to_string(p) + "}"}),
      "S");
  // Four standard deviations: of a two-state chain's time average, and of a mean of exponentials.
  const double share = down_share(schedule, 0);
  CHECK(share == Approx(p).margin(4 * std::sqrt(2 * p * (1 - p) * (1 - p) * 2 / 100000)));
  const auto count = static_cast<double>(schedule.outages.size());
  CHECK(share * 100000 / count == Approx(2).margin(4 * 2 / std::sqrt(count)));
}

TEST_CASE("steps far shorter than a burst have their own share too") {
  const Scenario scenario = scenario_from(R"(
outages: sampled
threshold: 1
burst: 1h
process:
  start: A
  steps: {A: {outage: 0.2}, B: {outage: 0.8}, C: {outage: 0.4}, D: {outage: 0.1}, E: {outage: 1}, F: {}}
  transitions: [A -> B -> C, {from: C, to: D, outage: 0.6}, D -> E -> F]
)");
  constexpr int runs = 2500;
  std::vector<double> shares(6);
  for (Seed seed = 1; seed <= runs; ++seed) {
    const Schedule schedule = schedule_of(scenario, "A B C D E F", seed);
    for (std::size_t i = 0; i < shares.size(); ++i) shares[i] += down_share(schedule, i) / runs;
  }
  // A mean of 2,500 values in [0, 1] has a deviation of at most 0.01. D takes its transition's.
  CHECK_THAT(shares, Catch::Matchers::Approx<double>({0.2, 0.8, 0.4, 0.6, 1, 0}).margin(0.04));
}

TEST_CASE("'both' cuts crossings whole, leaves their recovery alone, and samples the rest") {
  const Scenario scenario = scenario_from(
      sketch("S->A*->E"), {"outages=both", "process.steps.E={outage: 0.4, duration: 1h}"});
  const Schedule schedule = schedule_of(scenario, "S A E");
  CHECK(spans(schedule.visits) == "0-30 30-60 240-3840");
  REQUIRE(schedule.outages.size() > 100);
  CHECK(schedule.outages[0].time == Interval{30s, 60s});
  CHECK(schedule.outages[1].time.begin >= 240s);
  CHECK(schedule.outages.back().time.end <= schedule.end - 3min);
}

}  // namespace
}  // namespace notspot::testing
