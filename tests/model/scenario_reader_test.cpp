#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;

// Six lines.
const std::string small = R"(process:
  start: dock
  steps:
    dock: {}
    freezer: {outage: 0.9}
  transitions: [dock -> freezer]
)";

std::string reading_error(const std::string& yaml, const std::vector<std::string>& overrides = {}) {
  return error_from([&] { scenario_from(yaml, overrides); });
}

std::string small_with(const std::string& old_text, const std::string& new_text) {
  return std::string{small}.replace(small.find(old_text), old_text.size(), new_text);
}

TEST_CASE("a bare model gets the defaults") {
  const Scenario scenario = scenario_from(small);
  CHECK(scenario.name == "test");
  CHECK(scenario.threshold == 0.5);
  CHECK(scenario.criterion == Criterion::all_border_pairs);
  CHECK(scenario.outages == OutageMode::zones);
  CHECK(scenario.recover == 3min);
  REQUIRE(scenario.devices.size() == 2);
  CHECK(scenario.devices[0].name == "device");
  CHECK(scenario.devices[0].link->kind == LinkKind::plain);
  CHECK(scenario.devices[1].name == "cloud");
  CHECK(scenario.process.steps[0].duration == 30s);
  CHECK(scenario.process.ends == std::vector<StepId>{1});
}

TEST_CASE("every key is read") {
  const Scenario s = scenario_from(R"(
notspot: 1
name: warehouse
threshold: 57%
criterion: each-border-once
devices:
  cloud: {}
  forklift: {link: wifi, at: [1, 2, 3]}
  van: {link: {kind: plain, rate: 1Mbps, delay: 40ms}, outage: 0.3}
process:
  start: dock
  ends: [park]
  steps:
    dock: {duration: 2min, at: [40, 10], outage: 0.57}
    park: {device: van}
  transitions:
    - dock -> park
    - {from: dock, to: park, id: nothing-to-do, outage: 0.1}
outages: both
burst: 2s
recover: 1min
app: {sample: 5s, faults: [x], reconnect: {min: 20s}}
expect:
  offline-notice: {within: 10s}
  consistent-data: {duplicates: allowed}
  smooth-return: off
  peers-told:
vary: {outage: [as-modelled, 5s]}
rules:
  - {name: fresh, select: "not tc", max-uses: 2}
)");
  CHECK(s.threshold == s.process.steps[0].outage);
  CHECK(s.criterion == Criterion::each_border_once);
  CHECK(s.devices[1].at == Position{1, 2, 3});
  CHECK(s.devices[2].link->rate == Bandwidth{1'000'000});
  CHECK(s.devices[2].link->delay == 40ms);
  CHECK(s.process.steps[0].device == 1);
  CHECK(s.process.steps[0].at == Position{40, 10});
  CHECK(s.process.transitions[0].outage == 0.3);
  CHECK(s.process.transitions[1].outage == 0.1);
  CHECK(s.outages == OutageMode::both);
  CHECK(s.burst == 2s);
  CHECK(s.recover == 1min);
  CHECK(s.app.sample == 5s);
  CHECK(s.app.reconnect_max == 20s);
  CHECK(s.expect.offline_notice_within == 10s);
  CHECK(s.expect.duplicates_allowed);
  CHECK(s.expect.off == std::set{Check::smooth_return});
  CHECK(s.expect.named ==
        std::set{Check::offline_notice, Check::peers_told, Check::consistent_data});
  CHECK(s.vary.outage == std::vector<std::optional<Duration>>{std::nullopt, 5s});
  CHECK(s.rules.at(0).max_uses == 2);
  CHECK(s.rules[0].select.where.line == 30);
  CHECK(s.rules[0].select.where.column == 28);
}

TEST_CASE("'checks' runs only those, under 'expect' or beside it") {
  const Scenario scenario =
      scenario_from(small + GENERATE("checks: [cache-holds]", "expect: {checks: cache-holds}"));
  CHECK(scenario.expect.named == std::set{Check::cache_holds});
  CHECK(scenario.expect.off.size() == 8);
}

TEST_CASE("names are text") {
  const Process process = scenario_from(R"(process:
  start: null
  steps:
    on:
    null:
    007: {}
    冷库: ~
    no: null
  transitions: [null -> on -> 007 -> 冷库, {from: 冷库, to: no}]
)")
                              .process;
  CHECK(step_names(process, {0, 1, 2, 3, 4}) ==
        std::vector<std::string>{"on", "null", "007", "冷库", "no"});
  CHECK(process.start == 1);
  CHECK(process.transitions.size() == 4);
}

TEST_CASE("anchors and merges read as what they stand for") {
  const Process process = scenario_from(R"(---
process:
  start: a
  steps:
    a: &cold {outage: 0.9, duration: 5s}
    b: {duration: 7s, <<: *cold}
    c: *cold
  transitions: [a -> b -> c, a -> b]
...
)")
                              .process;
  CHECK(process.steps[1].outage == 0.9);
  CHECK(process.steps[1].duration == 7s);
  CHECK(process.steps[2].duration == 5s);
  CHECK(process.transitions.size() == 2);
}

TEST_CASE("bad input is named by place, cause and hint") {
  const auto [yaml, place, cause,
              hint] = GENERATE(table<std::string, std::string, std::string, std::string>({
      {small + "treshold: 0.3", "7:1", "unknown key 'treshold' in the scenario",
       "did you mean 'threshold'?"},
      {small_with("> freezer", "> frezer"), "6:25", "unknown step 'frezer'",
       "did you mean 'freezer'?"},
      {small_with("dock: {}", "冷库: {device: clod}"), "4:18", "unknown device 'clod'",
       "did you mean 'cloud'?"},
      {small_with("freezer:", "dock:"), "5:5", "duplicate key 'dock'",
       "it is also on line 4; keep one of them"},
      {small_with("0.9", "90"), "5:23", "'outage' takes a probability from 0 to 1, not '90'",
       "for a percentage, write 90%"},
      {small_with("0.9", "-0.1"), "5:23", "'outage' takes a probability from 0 to 1, not '-0.1'",
       "write it as 0.5 or as 50%"},
      {small_with("0.9", "0,9"), "5:25", "unknown key '9' in a step",
       "write decimals with a point, not a comma"},
      {small_with(": 0.9", ":0.9"), "5:15", "unknown key 'outage:0.9' in a step",
       "write 'outage: 0.9', with a space"},
      {small + "recover: 30", "7:10", "the duration '30' has no unit",
       "write 30s for seconds; the units are ms, s, min, h and d"},
      {small + "threshold:\nname: x", "7:1", "'threshold' has no value", "give it a probability"},
      {small_with("  start: dock\n", ""), "2:3", "the process has no 'start'",
       "add 'start:' with the name of the first step"},
      {small_with("> freezer", "> freezer -> dock"), "1:1",
       "no end can be reached from the start 'dock': each step that it leads to has a way out",
       "name the steps at which a test case may end, such as 'ends: [dock]'"},
      {"future: 1\nnotspot: 2", "2:10",
       "the scenario is in format 2, and this notspot reads up to 1", "upgrade notspot"},
      {"", "1:1", "the scenario has no 'process'",
       "add 'process:' with its start, steps and transitions"},
      {small_with("freezer]", "freezer, {from: dock, to: freezer, outage: 1}]"), "6:34",
       "the transition dock -> freezer is also on line 6, with another outage",
       "keep one of them, or give parallel transitions each their own 'id'"},
      {small + "outages: sample", "7:10", "'outages' cannot be 'sample'",
       "did you mean 'sampled'?"},
      {small + "expect: {offline-notice: 5s}", "7:26", "a limit needs its key",
       "write {within: 5s}"},
      {small + "vary: {outage: [60s, 1min]}", "7:22", "this value is in the list twice",
       "remove one"},
      {small + "---\nname: x", "8:1", "a second YAML document", "remove the '---' above it"},
  }));
  CHECK(reading_error(yaml) == "test.yaml:" + place + ": error: " + cause + "\n  hint: " + hint);
}

TEST_CASE("broken YAML is refused with its place") {
  CHECK_THAT(reading_error(small_with("    dock", "\tdock")),
             Catch::Contains("test.yaml:4:") && Catch::Contains("not tabs"));
  for (const std::string broken :
       {",", "a: [1", "a: *nothing", "a: &a [*a]", "? [a]\n: 1", "name: \"open"})
    CHECK_THAT(reading_error(broken == "," ? broken : small + broken),
               Catch::StartsWith("test.yaml:"));
}

TEST_CASE("nesting and aliases have limits") {
  CHECK_THAT(reading_error(std::string(100, '[') + std::string(100, ']')),
             Catch::Contains("nested more than 64 deep"));
  std::string laughs = "k0: &k0 [x]\n";
  for (int i = 1; i < 40; ++i) laughs += fmt::format("k{0}: &k{0} [*k{1}, *k{1}]\n", i, i - 1);
  CHECK_THAT(reading_error(laughs), Catch::Contains("aliases expand to over"));
}

TEST_CASE("an override reaches any key") {
  const Scenario s = scenario_from(
      "devices: {van.1: {link: wifi}}\nrules: [{select: a}]\nexpect: {cache-holds: off}\n" + small,
      {"threshold=0.2", "threshold=30%", "process.steps.dock.outage=1",
       "devices.van.1.link.delay=5ms", "app.faults=[a, b]", "rules[1].select=tc/id = 1",
       "expect.cache-holds.for=2h"});
  CHECK(s.threshold == 0.3);
  CHECK(s.process.transitions[0].outage == 0.9);
  CHECK(s.devices[0].link->kind == LinkKind::wifi);
  CHECK(s.devices[0].link->delay == 5ms);
  CHECK(s.app.faults.size() == 2);
  CHECK(s.rules[0].select.value == "tc/id = 1");
  CHECK(s.expect.cache_holds_for == 2h);
  CHECK(s.expect.off.empty());
}

TEST_CASE("a bad override is refused as the same key in the file would be") {
  CHECK(reading_error(small, {"app.sampel=1s"}) ==
        "--set app.sampel: error: unknown key 'sampel' in app\n  hint: did you mean 'sample'?");
  CHECK_THAT(reading_error(small, {"recover=3"}),
             Catch::StartsWith("--set recover: error: the duration '3' has no unit"));
  CHECK_THAT(reading_error(small, {"process.steps.frezer.outage=0"}),
             Catch::Contains("did you mean 'freezer'?"));
  CHECK_THAT(reading_error("devices: {van: {link: plain}}\n" + small, {"devices.vann.link=wifi"}),
             Catch::Contains("did you mean 'van'?"));
  CHECK_THAT(reading_error(small, {"process.transitions[2].outage=1"}),
             Catch::Contains("there is no item [2]"));
  CHECK_THAT(reading_error(small, {"threshold"}), Catch::Contains("there is no value"));
}

}  // namespace
}  // namespace notspot::testing
