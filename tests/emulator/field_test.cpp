#include <fmt/core.h>
#include <ns3/mobility-model.h>
#include <ns3/node-container.h>
#include <ns3/ns2-mobility-helper.h>
#include <ns3/simulator.h>

#include <catch2/catch.hpp>

#include "base/text/text.h"
#include "emulator/preflight.h"
#include "model/field/ns2_movements.h"
#include "tests/emulator/trials.h"
#include "tests/support/field.h"
#include "tests/support/places.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;

// Such as "down 60 trace, up 90 trace".
std::string link_changes(const History& history) {
  std::vector<std::string> changes;
  for (const Event& event : history) {
    if (event.kind != events::link_down && event.kind != events::link_up) continue;
    changes.push_back(fmt::format("{} {:.4g} {}", event.kind.substr(5), to_seconds(event.t),
                                  *event.field("cause")));
  }
  return joined(changes);
}

std::vector<std::string> stations_joined(const History& history) {
  std::vector<std::string> names;
  for (const Event& event : events_of(history, events::radio))
    if (event.field("state") == "attached") names.emplace_back(event.field("station").value_or(""));
  return names;
}

std::size_t stored_within(const History& history, Duration from, Duration to) {
  return std::ranges::count_if(events_of(history, events::stored),
                               [&](const Event& e) { return e.t > from && e.t < to; });
}

void check_passes(const History& history, const Scenario& scenario) {
  const Judgement judgement = judge(history, scenario.expect);
  CHECK_THAT(findings_with(judgement, Verdict::fail), Catch::Equals(std::vector<std::string>{}));
  CHECK(judgement.verdict == Verdict::pass);
}

// From [0, 0] to [`metres`, 0] in 200 s.
Scenario drive(const std::string& link, const std::string& top, double metres,
               const std::vector<std::string>& overrides = {}) {
  return scenario_from(
      fmt::format("devices: {{d: {{link: {}, at: [0, 0]}}}}\n{}\n"
                  "process: {{start: S, steps: {{S: {{duration: 200s, at: [{}, 0]}}}}}}",
                  link, top, metres),
      overrides);
}

TEST_CASE("Wi-Fi roams from station to station, and keeps its connection") {
  const Scenario scenario = drive("wifi", "stations: {a: [0, 0], b: [200, 0], c: [400, 0]}", 400);
  preflight(scenario, find_zones(scenario.process, 0.5));
  const History history = play(scenario);
  CHECK(stations_joined(history) == std::vector<std::string>{"a", "b", "c"});
  // It leaves the ranges at 116 m and 316 m, and gives up after ten beacons.
  const std::vector<double> lost = times_of(history, events::radio, "lost");
  REQUIRE(lost.size() == 2);
  CHECK(lost[0] == Approx(58 + 1).margin(0.2));
  CHECK(lost[1] == Approx(158 + 1).margin(0.2));
  CHECK(link_changes(history).empty());
  CHECK(times_of(history, events::told_user, "offline").empty());
  check_passes(history, scenario);
}

TEST_CASE("a radio prefers a far station to one behind a wall") {
  const std::string site = "stations: {near: [-20, 0], far: [40, 0]}\nrecover: 0s\n";
  const std::string wall = "obstacles: {w: {wall: [[-9, -9], [-9, 9]], loss: ";
  // Twice the distance costs 9 dB.
  const auto chosen = [&](const std::string& loss) {
    return stations_joined(
        play(drive("wifi", site + wall + loss + "}}", 0, {"process.steps.S.duration=1s"})));
  };
  CHECK(chosen("8dB") == std::vector<std::string>{"near"});
  CHECK(chosen("10dB") == std::vector<std::string>{"far"});
}

TEST_CASE("on every radio, a tunnel is an outage that the checks judge") {
  const std::string link = GENERATE("wifi", "lte", "lr-wpan");
  INFO(link);
  const Scenario scenario = drive(link, "obstacles: {t: {tunnel: [[10, 0], [70, 0]]}}", 100);
  const History history = play(scenario);
  CHECK(link_changes(history) == "down 20 geometry, up 140 geometry");
  CHECK(stored_within(history, 21s, 140s) == 0);
  CHECK(times_of(history, events::radio, "lost").size() == 1);
  CHECK(times_of(history, events::told_user, "offline").size() == 1);
  check_passes(history, scenario);
}

TEST_CASE("every radio works wherever the geometry says that it does") {
  const std::string link = GENERATE("wifi", "lte", "lr-wpan");
  INFO(link);
  // The second station is the only one in reach, and that only just.
  const Scenario scenario =
      drive(link, "recover: 0s\nstations: {a: [-90000, 0], b: {at: [60000, 0], range: 60001}}", 0,
            {"process.steps.S.duration=20s"});
  const History history = play(scenario);
  CHECK(link_changes(history).empty());
  CHECK(events_of(history, events::stored).size() >= 19);
}

TEST_CASE(
    "a device that starts out of reach was online before, and one that ends there stays down") {
  const std::string site = "stations: {a: {at: [200, 0], range: 50}}";
  const Scenario arriving = drive("wifi", site, 200);
  const History history = play(arriving);
  CHECK(link_changes(history) == "down 0 geometry, up 150 geometry");
  check_passes(history, arriving);

  const Scenario leaving = drive("wifi", "stations: {a: [0, 0]}", 200);
  const History stranded = play(leaving);
  CHECK(link_changes(stranded) == "down 116 geometry");
  CHECK(judge(stranded, leaving.expect).verdict == Verdict::inconc);
}

const std::string three_steps = R"(
process:
  start: S
  steps: {S: {duration: 60s}, Z: {duration: 60s}, E: {duration: 100s}}
  transitions: [S -> Z -> E]
)";

Scenario traced(const std::string& trace, const std::string& text,
                const std::vector<std::string>& overrides = {}) {
  return scenario_with("devices: {d: {link: {trace: " + trace + "}}}" + three_steps, {{"t", text}},
                       overrides);
}

TEST_CASE("outages of a zone and of a trace that overlap or touch are one") {
  const std::vector<std::string> zone{"process.steps.Z.outage=0.9"};
  CHECK(link_changes(play(traced("t", "50,70\n80,90\n110,130\n150,151\n", zone))) ==
        "down 50 trace, up 130 trace, down 150 trace, up 151 trace");
  CHECK(link_changes(play(traced("t", "50,60\n120,130\n", zone))) == "down 50 trace, up 130 trace");
  CHECK(link_changes(play(traced("t", "70,80\n", {zone[0], "outages=field"}))) ==
        "down 70 trace, up 80 trace");
}

TEST_CASE("a table's outage stops both directions, whatever the variation") {
  const History history =
      play(traced("t", "10,40\n", {"process.steps.Z.outage=0.9", "vary.direction=[downlink]"}));
  CHECK(stored_within(history, 10s, 40s) == 0);
  CHECK(stored_within(history, 40s, 60s) > 0);
}

TEST_CASE("packets pass only at a Mahimahi trace's chances, and its long gap is judged") {
  const std::string text = mahimahi_of({{250, 20'000}, {120'000, 220'000}}, 250);
  const Scenario scenario = traced("t", text);
  const History history = play(scenario);
  CHECK(link_changes(history) == "down 20 trace, up 120 trace");
  CHECK(stored_within(history, 20011ms, 120s) == 0);
  CHECK(times_of(history, events::told_user, "offline").size() == 1);
  check_passes(history, scenario);

  const Scenario faulty = traced("t", text, {"app.faults=[offline-data-not-cached]"});
  CHECK(judge(play(faulty), faulty.expect).verdict == Verdict::fail);
}

TEST_CASE("a silence that runs into a partial outage makes it total, as the history says") {
  const Scenario scenario = traced("t", mahimahi_of({{250, 58'000}, {62'000, 400'000}}, 250),
                                   {"process.steps.Z.outage=0.9", "vary.drop=[large-packets]"});
  const History history = play(scenario);
  CHECK(link_changes(history) == "down 58 trace, up 120 zone");
  CHECK(stored_within(history, 59s, 120s) == 0);
  CHECK(judge(history, scenario.expect).verdict == Verdict::pass);
}

TEST_CASE("each direction has its own trace") {
  // The share of readings that are stored just after a chance, which comes every 900 ms.
  const auto at_chances = [](const std::string& trace) {
    const History stored = events_of(play(traced(trace, "900\n", {"recover=0s"})), events::stored);
    REQUIRE(stored.size() > 200);
    return static_cast<double>(std::ranges::count_if(
               stored, [](const Event& e) { return e.t % 900ms >= 10ms && e.t % 900ms < 20ms; })) /
           static_cast<double>(stored.size());
  };
  CHECK(at_chances("{up: t}") > 0.95);
  CHECK(at_chances("{down: t}") < 0.5);
}

TEST_CASE("an ns-2 node is where ns-3's own reader puts it") {
  Random random{static_cast<Seed>(GENERATE(range(0, 5)))};
  std::string text = "$node_(0) set X_ 5.0\n$node_(0) set Y_ 7.0\n";
  for (int i = 0; i < 20; ++i) {
    text += fmt::format("$ns_ at {:.3f} \"$node_(0) setdest {:.2f} {:.2f} {:.2f}\"\n",
                        10 * (i + random.uniform()), 100 * random.uniform(), 100 * random.uniform(),
                        1 + 12 * random.uniform());
  }
  const Track track = track_of(parse_ns2_movements(text, "r").at(0));
  const TempDir folder;
  ns3::NodeContainer nodes;
  nodes.Create(1);
  ns3::Ns2MobilityHelper{folder.write("r", text)}.Install(nodes.Begin(), nodes.End());
  double farthest = 0;
  for (int second = 0; second < 250; ++second) {
    ns3::Simulator::Schedule(ns3::Seconds(second), [&, second] {
      const ns3::Vector at = nodes.Get(0)->GetObject<ns3::MobilityModel>()->GetPosition();
      farthest = std::max(farthest, distance({at.x, at.y}, position_at(track, 1s * second)));
    });
  }
  ns3::Simulator::Run();
  ns3::Simulator::Destroy();
  CHECK(farthest < 0.001);
}

}  // namespace
}  // namespace notspot::testing
