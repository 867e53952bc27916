#include <catch2/catch.hpp>
#include <cmath>

#include "base/text/text.h"
#include "model/field/reception.h"
#include "model/field/surveyed_copy.h"
#include "tests/support/field.h"
#include "tests/support/scenarios.h"

// Wi-Fi reaches 116 m, and 30 dB more cost it nine to_the_ms of that.
namespace notspot::testing {
namespace {

using namespace std::chrono_literals;

Scenario wifi_site(const std::string& top, const std::string& process = sketch("S->E")) {
  return scenario_from("devices: {d: {link: wifi}}\n" + top + "\n" + process);
}

std::string span_text(const Interval& time) {
  const auto to_the_ms = [](Duration t) {
    return format_seconds(std::chrono::round<std::chrono::milliseconds>(t));
  };
  return to_the_ms(time.begin) + "-" + (time.end == Duration::max() ? "" : to_the_ms(time.end));
}

// At a metre a second.
std::string gaps_on_walk(const std::string& top, const Position& from, const Position& to) {
  const Scenario scenario = wifi_site(top);
  const Reception reception{scenario.site, stations_for(scenario.site, *scenario.devices[0].link)};
  std::vector<std::string> texts;
  for (const Interval& gap : reception.gaps({{0s, from}, {from_seconds(distance(from, to)), to}}))
    texts.push_back(span_text(gap));
  return joined(texts, " ");
}

// "its field outages; its end"
std::string field_plan(const Scenario& scenario, const std::string& steps) {
  const Trial trial = make_trials(scenario, {{"T1", path_of(scenario.process, steps)}}).front();
  const Schedule schedule = make_schedule(scenario, find_zones(scenario.process, 0.5), trial, 1);
  std::vector<std::string> texts;
  texts.reserve(schedule.field_outages.size());
  for (const FieldOutage& outage : schedule.field_outages) texts.push_back(span_text(outage.time));
  return joined(texts, " ") + "; " + format_seconds(schedule.end);
}

TEST_CASE("a device has a link within the range of any station") {
  CHECK(gaps_on_walk("", {}, {200, 0}) == "116-");
  CHECK(gaps_on_walk("stations: {a: [0, 0], b: [300, 0]}", {}, {300, 0}) == "116-184");
  CHECK(gaps_on_walk("stations: {a: [0, 0], b: {at: [300, 0], range: 190}}", {}, {300, 0}).empty());
  CHECK(gaps_on_walk("stations: {a: {at: [0, 30], range: 50m}}", {-100, 0}, {100, 0}) ==
        "0-60 140-");
  CHECK(gaps_on_walk("stations: {a: {at: [0, 0, 30], range: 50}}", {}, {100, 0}) == "40-");
}

TEST_CASE("a wall shortens the range, and casts a shadow") {
  CHECK(gaps_on_walk("obstacles: {w: {wall: [[5, -9], [5, 9]], loss: 30dB}}", {}, {50, 0}) ==
        "11.6-");
  // By similar triangles, twice as far away the shadow is twice as wide.
  CHECK(gaps_on_walk("obstacles: {w: {wall: [[50, -10], [50, 10]], loss: 30}}", {100, -50},
                     {100, 50}) == "30-70");
}

TEST_CASE("each wall counts once, also where the line passes through a corner") {
  const std::string room = "obstacles: {r: {room: [[2, 0], [4, 2], [6, 0], [4, -2]], loss: 15dB}}";
  CHECK(gaps_on_walk(room, {}, {50, 0}) == "11.6-");
  const Obstacles obstacles{wifi_site(room).site.obstacles};
  CHECK(obstacles.loss_db({}, {4, 0}) == 15);
  CHECK(obstacles.loss_db({9, 0}, {}) == 30);
  CHECK(obstacles.loss_db({4, 0}, {4, 9}) == 15);
  CHECK(obstacles.loss_db({}, {2, 0}) == 0);
}

TEST_CASE("a tunnel cuts off what is inside it, unless a station is in there too") {
  const std::string tunnel = "obstacles: {t: {tunnel: [[20, 0], [40, 0], [40, 30]], width: 6}}";
  CHECK(gaps_on_walk(tunnel, {}, {100, 0}) == "20-43");
  CHECK(gaps_on_walk(tunnel, {40, 0}, {40, 50}) == "0-30");
  CHECK(gaps_on_walk(tunnel + "\nstations: {a: [0, 0], b: [40, 20]}", {}, {100, 0}).empty());
}

TEST_CASE("the gaps along a track are where the signal is too weak") {
  Random random{static_cast<Seed>(GENERATE(range(0, 40)))};
  const auto anywhere = [&] { return Position{300 * random.uniform(), 300 * random.uniform()}; };
  Site site;
  for (int i = 0; i < 3; ++i) site.stations.push_back({.at = anywhere()});
  for (int i = 0; i < 4; ++i) {
    site.obstacles.push_back({.kind = i == 0 ? Obstacle::Kind::tunnel : Obstacle::Kind::wall,
                              .line = {anywhere(), anywhere(), anywhere()},
                              .width = 20,
                              .loss_db = 15 * random.uniform()});
  }
  const Reception reception{site, site.stations};
  const Track track{{0s, anywhere()}, {50s, anywhere()}, {50s, anywhere()}, {100s, anywhere()}};
  const std::vector<Interval> gaps = reception.gaps(track);
  int wrong = 0;
  for (Duration t = 100ms; t < 105s; t += 700ms) {
    const bool in_gap = std::ranges::any_of(
        gaps, [&](const Interval& gap) { return gap.begin <= t && t < gap.end; });
    wrong += in_gap == reception.covers(position_at(track, t)) ? 1 : 0;
  }
  CHECK(wrong == 0);
}

const std::string out_and_back = R"(process:
  start: home
  steps:
    home: {duration: 10s, at: [0, 0]}
    out: {duration: 200s, at: [200, 0]}
    stay: {duration: 20s}
    back: {duration: 100s, at: [0, 0]}
  transitions: [home -> out -> stay -> back, out -> back]
)";

TEST_CASE("the geometry's outages follow the steps") {
  const Scenario scenario = wifi_site("stations: {a: [0, 0]}", out_and_back);
  CHECK(field_plan(scenario, "home out stay back") == "126-272; 510");
  CHECK(field_plan(scenario, "home out stay") == "126-; 410");
  CHECK(field_plan(wifi_site("", out_and_back), "home out stay back") == "; 510");
}

TEST_CASE("a spread fleet passes through the geometry one after another") {
  const Scenario scenario = scenario_from(
      "devices: {d: {link: wifi, count: 2, spread: 100s}}\nstations: {a: [0, 0]}\n" + out_and_back);
  CHECK(field_plan(scenario, "home out stay back") == "126-272 226-372; 552");
}

TEST_CASE("a device's own route ends with the steps, or once it is back within reach") {
  const std::string route = R"ns($node_(0) set X_ 0
$ns_ at 0 "$node_(0) setdest 200 0 1"
$ns_ at 200 "$node_(0) setdest 0 0 1"
$ns_ at 400 "$node_(0) setdest 200 0 1")ns";
  const auto plan = [&](const std::string& steps, const std::string& duration) {
    return field_plan(scenario_with("devices: {d: {link: wifi, route: r}}\n" + sketch(steps),
                                    {{"r", route}}, {"process.steps.E.duration=" + duration}),
                      "S E");
  };
  CHECK(plan("S*->E", "30s") == "; 240");
  CHECK(plan("S*->E", "120s") == "116-284; 464");
  // Without a zone, all of it is played.
  CHECK(plan("S->E", "30s") == "116-284 516-; 780");
}

TEST_CASE("a trace ends with the steps, or without a zone once it has played") {
  const auto plan = [&](const std::string& steps) {
    return field_plan(
        scenario_with("devices: {d: {link: {trace: {up: a, down: b}}}}\n" + sketch(steps),
                      {{"a", "10,20\n50,70\n300,400\n"}, {"b", "15,25\n25,30\n"}}),
        "S E");
  };
  CHECK(plan("S*->E") == "10-30 50-60; 240");
  CHECK(plan("S->E") == "10-30 50-70 300-400; 580");
}

TEST_CASE("a survey gives each step's share out of reach, over the ways into it") {
  const Scenario scenario = wifi_site("", R"(process:
  start: home
  steps:
    home: {at: [0, 0]}
    near: {at: [100, 0]}
    wait: {}
    far: {at: [200, 0]}
    stay: {}
    office: {device: cloud}
    back: {at: [0, 0]}
    unused: {at: [900, 0]}
  transitions: [home -> near -> wait -> far, home -> far -> stay -> office -> back]
)");
  std::map<std::string, SurveyedStep> found;
  for (const SurveyedStep& one : survey(scenario))
    found[scenario.process.steps[one.step].name] = one;
  REQUIRE(found.size() == 6);
  CHECK(found["home"].outage == 0);
  CHECK(found["wait"].outage == 0);
  CHECK(found["far"].least == Approx(84.0 / 200));
  CHECK(found["far"].most == Approx(84.0 / 100));
  CHECK(found["far"].outage == Approx(0.63));
  CHECK(found["stay"].outage == 1);
  CHECK(found["back"].outage == Approx(0.42));
}

TEST_CASE("a survey of a device's own route takes each step at its earliest") {
  const Scenario scenario =
      scenario_with("devices: {d: {link: wifi, route: r}}\n" + sketch("S->A->B->E, S->B"),
                    {{"r", "$node_(0) set X_ 0\n$ns_ at 0 \"$node_(0) setdest 900 0 2\""}});
  std::map<std::string, double> found;
  for (const SurveyedStep& one : survey(scenario))
    found[scenario.process.steps[one.step].name] = one.outage;
  CHECK(found["S"] == 0);
  CHECK(found["B"] == Approx(2.0 / 30));  // It leaves the range at 58 s.
  CHECK(found["E"] == 1);
}

TEST_CASE("a rounded outage is 0 or 1 only where that is exact") {
  CHECK(rounded_outage(0.0001) == 0.001);
  CHECK(rounded_outage(0.9999) == 0.999);
  CHECK(rounded_outage(2.0 / 3) == 0.667);
}

TEST_CASE("the geometry's keys are checked") {
  const auto error = [](const std::string& top) {
    const std::string text = error_from([&] { wifi_site(top); });
    return text.substr(0, text.find('\n'));
  };
  CHECK(error("stations: {a: {}}") == "test.yaml:2:15: error: a station has no 'at'");
  CHECK(error("obstacles: {a: {loss: 3}}") ==
        "test.yaml:2:13: error: the obstacle 'a' has no shape");
  CHECK(error("obstacles: {a: {wall: [1, 2]}}") ==
        "test.yaml:2:23: error: 'wall' takes a list of places");
  CHECK(error("obstacles: {a: {tunnel: [[1, 2], [1, 2]]}}") ==
        "test.yaml:2:25: error: a tunnel needs at least 2 different places");
  CHECK(error("obstacles: {a: {wall: [[0, 0], [1, 2]], loss: lots}}") ==
        "test.yaml:2:47: error: 'loss' takes a number from 0 to 1000, not 'lots'");
  CHECK(wifi_site("stations: {a: {at: {lat: 0, lon: 0}}, b: {at: {lat: 0, lon: 0.001}}}")
            .site.stations[1]
            .at == Position{111.195, 0});
  CHECK_THAT(error_from([] {
               scenario_from("devices: {a: {link: wifi}, b: {link: lte}}\nstations: {s: [0, 0]}\n" +
                             sketch("S->E"));
             }),
             Catch::Contains("the station 's' has no 'kind'"));
}

}  // namespace
}  // namespace notspot::testing
