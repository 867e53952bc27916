#include <fmt/core.h>

#include <catch2/catch.hpp>
#include <cmath>
#include <cstring>
#include <map>

#include "base/system/files.h"
#include "emulator/preflight.h"
#include "history/event_form.h"
#include "model/field/reception.h"
#include "model/scenario_reader.h"
#include "tests/emulator/trials.h"
#include "tests/support/field.h"
#include "tests/support/places.h"

namespace notspot::testing {
namespace {

Scenario parked_at(double metres, const std::vector<std::string>& overrides) {
  return scenario_with(fmt::format(R"(
devices: {{van: {{link: wifi, at: [{}, 0]}}, cloud: {{}}}}
process: {{start: park, steps: {{park: {{duration: 90s}}}}}}
recover: 10s
)",
                                   metres),
                       {}, overrides);
}

struct HeardFrames {
  int beacons = 0;
  double signal_dbm = 0;               // Their mean.
  std::map<double, int> data_by_rate;  // In Mbit/s.
};

// ns-3's radiotap header has the rate at byte 17, and for a received frame the signal at byte 22.
HeardFrames frames_in(const Scenario& scenario, Seed seed = 1) {
  const TempDir folder;
  play(scenario, {.seed = seed, .folder = folder.path(), .pcap = true});
  const std::string capture = read_bytes(folder.path() / "van.pcap");
  HeardFrames heard;
  for (std::size_t at = 24; at < capture.size();) {
    std::uint32_t size = 0;
    std::memcpy(&size, &capture[at + 8], sizeof size);
    const std::string_view frame{&capture[at + 16], size};
    const auto byte = [&](std::size_t place) {
      return static_cast<unsigned char>(frame.at(place));
    };
    if (const int type = byte(byte(2)); type == 0x80)
      heard.signal_dbm += (static_cast<signed char>(byte(22)) - heard.signal_dbm) / ++heard.beacons;
    else if (type == 0x08)
      ++heard.data_by_rate[byte(17) / 2.0];
    at += 16 + size;
  }
  return heard;
}

TEST_CASE("with fading, the beacons that arrive at each distance are those of the closed form") {
  const int m = GENERATE(1, 3);
  const double metres = GENERATE(40.0, 75.0, 100.0);
  // The share of an Erlang distribution above -82 dBm, where the mean is 20 - 40.05 - 30 log10 d.
  const double x = m * std::pow(10, (-82 - (20 - 40.05 - 30 * std::log10(metres))) / 10);
  const double expected = std::exp(-x) * (m == 1 ? 1 : 1 + x + x * x / 2);
  const HeardFrames heard = frames_in(parked_at(metres, {fmt::format("radio.fading={}", m)}));
  CAPTURE(m, metres);
  CHECK(heard.beacons / (110 / 0.1024) == Approx(expected).margin(0.045));
}

TEST_CASE("a radio hears the shadow in which the schedule has it") {
  const Seed seed = GENERATE(1, 2, 3);
  const Scenario scenario =
      parked_at(20, {"radio.shadowing=6dB", "process.steps.park.duration=1s"});
  const Reception reception{scenario.site,
                            stations_for(scenario.site, scenario.devices[0].link.value()), seed};
  CHECK(frames_in(scenario, seed).signal_dbm ==
        Approx(-82 + reception.margin_db({20, 0})).margin(0.6));
}

TEST_CASE("an adaptive rate is the highest near the access point, and low at the edge") {
  const auto usual_rate = [](double metres, const std::string& adaptive) {
    const auto rates =
        frames_in(parked_at(metres, {"radio.adaptive-rate=" + adaptive, "app.sample=100ms",
                                     "process.steps.park.duration=20s"}))
            .data_by_rate;
    return std::ranges::max_element(rates, {}, [](const auto& rate) { return rate.second; })->first;
  };
  CHECK(usual_rate(5, "off") == 12);
  CHECK(usual_rate(5, "on") >= 48);
  // 12 dB over the noise is too little for 64-QAM, which the two highest rates use.
  CHECK(usual_rate(114, "on") <= 36);
}

TEST_CASE("a modem is handed over once the next mast is 3 dB stronger, and nothing is lost") {
  const Scenario scenario = scenario_with(R"(
stations: {a: [0, 0], b: [4000, 0]}
radio: {handover: on}
devices: {van: {link: lte, at: [1000, 0]}, cloud: {}}
process:
  start: there
  steps: {there: {duration: 20s, at: [3000, 0]}, back: {duration: 20s, at: [1000, 0]}}
  transitions: [there -> back]
recover: 10s
app: {sample: 200ms}
)",
                                          {});
  const History history = play(scenario);
  // 34 log10(d / (4000 - d)) is 3 at 2,202 m. It is measured five times a second.
  const std::vector<double> times = times_of(history, events::radio, "handover");
  REQUIRE(times.size() == 2);
  CHECK(times[0] == Approx(12.12).margin(0.15));
  CHECK(times[1] == Approx(32.12).margin(0.15));
  CHECK(times_of(history, events::radio, "lost").empty());
  CHECK(events_of(history, events::link_down).empty());
  CHECK(events_of(history, events::stored).size() + 2 >=
        events_of(history, events::produced).size());
}

TEST_CASE("an outage may begin at any moment of a handover") {
  const int after_ms = GENERATE(12195, 12201, 12210, 12230, 12260);
  const Scenario scenario = scenario_with(fmt::format(R"(
stations: {{a: [0, 0], b: [4000, 0]}}
radio: {{handover: on}}
devices: {{van: {{link: lte, at: [1000, 0]}}, cloud: {{}}}}
process:
  start: road
  steps: {{road: {{duration: {}ms, at: [{}, 0]}}, dip: {{duration: 8s, at: [500, 0], outage: 1}}}}
  transitions: [road -> dip]
recover: 130s
app: {{sample: 5s}}
)",
                                                      after_ms, 1000 + after_ms / 10.0),
                                          {});
  CHECK(judge(play(scenario), scenario.expect).verdict == Verdict::pass);
}

TEST_CASE("a modem attaches again where another mast becomes the best while it joins one") {
  const Scenario scenario = scenario_with(R"(
stations: {near: {at: [0, 0], range: 500}, far: {at: [1066, 0], range: 500}}
radio: {fading: rayleigh, shadowing: {deviation: 8, distance: 25}, handover: on}
devices: {van: {link: {kind: lte, delay: 30ms}, at: [0, 0]}, cloud: {}}
process:
  start: road
  steps:
    road: {duration: 12.53s, at: [658, 170]}
    tunnel: {duration: 34.371s, at: [40, 0], outage: 0.9}
    edge: {duration: 84.667s, at: [1066, 501]}
    depot: {duration: 14.976s, at: [1066, 0]}
  transitions: [road -> tunnel -> edge -> depot]
app: {sample: 5s}
vary: {restart: [{program: van, down: 500ms}], power-on: [offline]}
)",
                                          {});
  const History history = play(scenario, {.seed = 3960097801436461494});
  CHECK(times_of(history, events::radio, "attached").size() ==
        times_of(history, events::radio, "lost").size() + 1);
}

TEST_CASE("a Wi-Fi radio draws its idle current, and more for what it sends") {
  const auto joules = [](const std::string& sample) {
    const Scenario scenario = parked_at(5, {"log-events=radio-energy", "app.sample=" + sample});
    return judge(play(scenario), scenario.expect).measurements;
  };
  auto quiet = joules("30s");
  auto busy = joules("20ms");
  // ns-3 gives it 273 mA at 3 V.
  CHECK(quiet["joules"] - quiet["joules-active"] == Approx(0.273 * 3 * 100));
  CHECK(quiet["joules-of-van"] == quiet["joules"]);
  // Each of 5,000 readings is at least 60 µs on the air, at 107 mA more.
  CHECK(busy["joules-active"] - quiet["joules-active"] > 5000 * 60e-6 * 0.107 * 3);
  CHECK(busy["joules-active"] < 0.02 * busy["joules"]);

  const Scenario cut = parked_at(5, {"log-events=radio-energy", "process.steps.park.outage=1"});
  const Judgement judgement = judge(play(cut), cut.expect);
  CHECK(judgement.measurements.at("joules") == Approx(0.273 * 3 * 100).epsilon(0.002));
  CHECK(std::ranges::count(judgement.caveats, Caveat::Kind::unread, &Caveat::kind) == 0);
}

TEST_CASE("a property cannot place in time what adds up a span of it") {
  const std::string rest = GENERATE("per: 1s", "while: offline");
  const auto check = [&](const std::string& selector, const std::string& logged) {
    preflight(parked_at(5, {"log-events=" + logged, "properties={thrift: {count: " + selector +
                                                        ", at-most: 2, " + rest + "}}"}),
              find_zones(parked_at(5, {}).process, 0.5));
  };
  for (const char* selector : {"{event: radio-energy}", "{event: {match: energy}}",
                               "{event: {match: '^link-'}, device: van}"})
    CHECK_THROWS_WITH(check(selector, "[]"), Catch::Contains("adds up a span of time"));
  CHECK_THROWS_WITH(check("{joules: {over: 1}}", "radio-energy"),
                    Catch::Contains("'radio-energy'"));
  CHECK_THROWS_WITH(check("{lost: {over: 1}}", "link-flow"), Catch::Contains("'link-flow'"));

  CHECK_NOTHROW(check("{packets: {over: 1}}", "traffic"));
  for (const char* selector : {"{event: traffic}", "{bytes: {over: 1}}", "{device: cloud}",
                               "{event: {match: '^link-'}, cause: sampled}"})
    CHECK_NOTHROW(check(selector, "[radio-energy, link-flow]"));
}

TEST_CASE("a link's flows have its delay, and lose what was sent in an outage") {
  const std::string kind = GENERATE("plain", "wifi", "lte", "lr-wpan");
  const auto flows = [&](const std::string& outage) {
    History history = play(tunnel_scenario(
        "{kind: " + kind + ", delay: 200ms}",
        {"log-events=link-flow", "app.sample=5s", "recover=40s",
         "process.steps.tunnel.duration=20s", "process.steps.tunnel.outage=" + outage}));
    return events_of(history, "link-flow");
  };
  const History steady = flows("0");
  REQUIRE(steady.size() == 2);
  for (const Event& flow : steady) {
    CAPTURE(kind, flow.field("direction").value());
    CHECK(number_field(flow, "packets") > 24);
    CHECK(number_field(flow, "lost") == 0);
    CHECK(number_field(flow, "delay").value() == Approx(0.23).margin(0.03));
  }
  CHECK(number_field(flows("1").at(0), "lost") > 0);
}

}  // namespace
}  // namespace notspot::testing
