#include <catch2/catch.hpp>

#include "controller/inspect.h"
#include "model/schedule.h"
#include "results/record_json.h"
#include "results/result_folder.h"
#include "tests/controller/fake_executor.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;

FakeExecutor failing_where(const std::function<bool(const Variation&)>& fails) {
  return FakeExecutor{[fails](const Execution& execution, const EventSink& sink) {
    emit_run(execution, sink, fails(execution.trial.variation));
  }};
}

FakeExecutor failing_from(Duration length) {
  return failing_where([length](const Variation& tried) { return tried.outage >= length; });
}

// T1 crosses for 30 s, after 30 s.
std::string derived_by(const std::string& rule, const std::string& more = "") {
  return plan_of(FakeCampaign{more + "rules: [{select: 'tc/id = \"T1\"', " + rule + "}]"}.run(
      failing_only("")));
}

std::string encoded_log(const FakeCampaign& campaign) {
  std::string log;
  for (const Record& record : load_results(campaign.folder()).records) log += encode_record(record);
  return log;
}

}  // namespace

TEST_CASE("a rule sets and scales the outage and adds kinds, each combination once") {
  CHECK(derived_by("derive: {outage: [5s, x2, x0.01, promised/4]}") ==
        "T1@5s T1@1min T1@300ms T1@15min");
  CHECK(derived_by("derive: [{drop: [reset, no-route], fade: [none, 1s]}, {power-on: offline}]") ==
        "T1@reset T1@reset+fade-1s T1@no-route T1@no-route+fade-1s T1@power-on");
  CHECK(derived_by("derive: {drop: [silent, dns], clock-step: [none, 1h]}") == "T1");
  CHECK(derived_by("derive: {restart: named}").empty());
  CHECK(derived_by("derive: {restart: named, outage: 5s}", "vary: {restart: [none, device]}\n") ==
        "T1@5s+restart-device");
}

TEST_CASE("derived trials stay within what the scenario promises") {
  const std::string promise = "expect: {cache-holds: {for: 100s}}\n";
  CHECK(derived_by("derive: {outage: [x4, 1h]}", promise) == "T1@100s");
  CHECK(derived_by("derive: {outage: promised, second-outage: [10s, 1h]}", promise) ==
        "T1@90s+second-10s T1@50s+second-50s");
  CHECK(derived_by("derive: {outage: promised, second-cut-at: before-1..2}", promise) ==
        "T1@50s+second-cut-before-1 T1@50s+second-cut-before-2");
  // The link is away for the 10 s before the first step, and for that step.
  CHECK(derived_by("derive: {outage: promised, power-on: offline}", promise) == "T1@1min+power-on");
}

TEST_CASE("a rule doubles the outage until it fails, and halves the way back") {
  const FakeCampaign campaign{R"(
rules:
  - {select: 'tc/id = "T1"', derive: {outage: 10s}}
  - {select: 'tc/id = {log/verdict = "fail"}:log/name', derive: {outage: halve}}
  - select: 'tc/id = log[last]/name and not {log/verdict = "fail"}:log'
    derive: {outage: x2}
)"};
  const CampaignResults results = campaign.run(failing_from(47s));
  CHECK(plan_of(results) == "T1@10s T1@20s T1@40s T1@80s T1@1min T1@50s T1@45s T1@47s");
  const CampaignResults stored = load_results(campaign.folder());
  CHECK(stored.trials.back().variation.outage == 47s);
  CHECK(stored.trials[4].parent == "T1@10s");
  const auto explanations = explain_campaign(stored, [](const Record&) { return true; });
  CHECK_THAT(explanations[1].reasons.back().text, Catch::EndsWith("from T1@10s it derives T1@20s"));
  CHECK_THAT(explanations.back().reasons[0].text, Catch::EndsWith("it can derive nothing new"));
}

TEST_CASE("a value can come from the picked trial's record") {
  CHECK(plan_of(FakeCampaign{"rules: [{select: tc, max-uses: 1}, {select: not tc/parent, "
                             "derive: {outage: $(log/time/execution)ms}}]"}
                    .run(failing_only(""))) == "T1 T1@600ms");
}

TEST_CASE("simpler leaves out kinds until each that is left is needed") {
  const CampaignResults results =
      FakeCampaign{R"(
rules:
  - {select: tc, max-uses: 1, derive: {drop: reset, fade: 1s, return: forgotten}}
  - {select: tc, derive: simpler}
)"}
          .run(failing_where([](const Variation& tried) { return tried.reset; }));
  CHECK(plan_of(results) ==
        "T1@reset+fade-1s+forgotten T1@fade-1s+forgotten T1@reset+forgotten T1@forgotten T1@reset "
        "T1");
}

TEST_CASE("unseen and most-pairs look at all test cases") {
  const auto runs = [](const std::string& take) {
    return FakeCampaign{"rules: [{select: not tc/parent, pick: random, take: " + take +
                        ", derive: {drop: [silent, reset], fade: [none, 1s], "
                        "return: [same, forgotten], direction: [both, uplink]}}]"}
        .run(failing_only(""))
        .records.size();
  };
  CHECK(runs("random") == 3 * 16);
  CHECK(runs("unseen") == 16);
  const std::size_t covering = runs("most-pairs");
  CHECK(covering >= 5);  // The least for four keys of two values.
  CHECK(covering <= 8);
}

TEST_CASE("slips in derive are named") {
  const auto [rule, message] = GENERATE(table<std::string, std::string>({
      {"derive: {outgae: 5s}", "'vary' has no key 'outgae'\n  hint: did you mean 'outage'?"},
      {"derive: {drop: rset}", "1:37: error"},
      {"derive: {outage: x0}", "this needs a number"},
      {"derive: {outage: []}", "'outage' lists nothing"},
      {"derive: {outage: $(tc/id)}", "begins with 'log/'"},
      {"derive: harder", "this changes no key"},
      {"take: random", "'take' chooses among the values of 'derive'"},
  }));
  const std::string yaml = "rules: [{select: tc, " + rule + "}]\n" + sketch("S->A*");
  CHECK_THAT(error_from([&] { rules_of(scenario_from(yaml)); }), Catch::Contains(message));
}

TEST_CASE("exploring gives one log for any number of workers, and after a break") {
  const std::string yaml = "rules: [explore]\nexpect: {cache-holds: {for: 5min}}";
  const auto executor = [] {
    return failing_where([](const Variation& tried) { return tried.reset && tried.outage > 20s; });
  };
  const FakeCampaign alone{yaml};
  const CampaignResults results = alone.run(executor(), {.budget = 40});
  const FakeCampaign broken{yaml};
  broken.run(executor(), {.budget = 17, .jobs = 3});
  const CampaignResults earlier = load_results(broken.folder());
  const Zones zones = find_zones(earlier.scenario.process, 0.5);
  FakeExecutor again = executor();
  Campaign{earlier, zones, {.budget = 40, .jobs = 2}}.run(again, broken.folder());
  CHECK(encoded_log(broken) == encoded_log(alone));

  REQUIRE(results.records.size() == 40);
  for (const Record& record : results.records) {
    const Trial& trial = results.trials[record.trial];
    CHECK_FALSE(trial.variation.restart);
    for (const PlannedOutage& outage : make_schedule(results.scenario, zones, trial, 0).outages)
      CHECK(outage.time.length() <= 5min);
  }
}

}  // namespace notspot::testing
