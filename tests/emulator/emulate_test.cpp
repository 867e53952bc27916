#include <catch2/catch.hpp>

#include "base/system/subprocess.h"
#include "emulator/preflight.h"
#include "history/history_file.h"
#include "tests/emulator/trials.h"
#include "tests/support/places.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;

std::string lines_of(const History& history) {
  std::string text;
  for (const Event& event : history) text += to_json_line(event);
  return text;
}

std::string tshark(const std::filesystem::path& capture, const std::string& filter,
                   const std::string& field) {
  const SubprocessResult result =
      run_subprocess({"tshark", "-n", "-o", "tcp.check_checksum:TRUE", "-r", capture, "-Y", filter,
                      "-T", "fields", "-e", field});
  REQUIRE(result.status == 0);
  return result.out;
}

std::string preflight_error(const Scenario& scenario) {
  return error_from([&] { preflight(scenario, find_zones(scenario.process, scenario.threshold)); });
}

TEST_CASE("the harness's own events follow the schedule") {
  History harness;
  for (const Event& event : play(tunnel_scenario("plain")))
    for (const std::string_view kind :
         {events::step, events::wait, events::link_down, events::link_up, events::end})
      if (event.kind == kind) harness.push_back(event);
  CHECK(harness == parse_history(R"(
{"t": 0, "device": "truck", "event": "step", "name": "depot", "at": [10, 0], "duration": 60}
{"t": 60, "device": "truck", "event": "step", "name": "tunnel", "at": [60, 0], "duration": 300}
{"t": 60, "device": "truck", "event": "link-down", "cause": "zone", "entry": "tunnel", "exit": "tunnel"}
{"t": 360, "device": "truck", "event": "link-up", "cause": "zone"}
{"t": 360, "device": "truck", "event": "step", "name": "shop", "at": [60, 30], "duration": 60}
{"t": 420, "event": "wait", "duration": 180}
{"t": 600, "event": "end"})",
                                 "expected"));
}

TEST_CASE("nothing crosses a link that is down") {
  const std::string link = GENERATE("plain", "wifi");
  const History stored = events_of(play(tunnel_scenario(link)), events::stored);
  // One reading a second for 600 s; the very last may still be on its way.
  CHECK(stored.size() >= 599);
  // A frame that has passed the radio still has 10 ms of wire before it.
  CHECK(std::none_of(stored.begin(), stored.end(),
                     [](const Event& e) { return e.t > 60020ms && e.t < 360s; }));
}

TEST_CASE("Wi-Fi loses its association in an outage, and finds it again") {
  const History history = play(tunnel_scenario("wifi"));
  // A station gives up after ten beacons, which are 102.4 ms apart.
  const std::vector<double> lost = times_of(history, events::radio, "lost");
  REQUIRE(lost.size() == 1);
  CHECK(lost[0] == Approx(61).margin(0.11));
  const std::vector<double> attached = times_of(history, events::radio, "attached");
  REQUIRE(attached.size() == 2);
  CHECK(attached[1] == Approx(360.25).margin(0.25));
}

TEST_CASE("Wi-Fi recovers from a second cut at any point of its association") {
  const std::string yaml = "devices: {truck: {link: wifi}}\nrecover: 0s\n" + sketch("A*->B->C*->E");
  const auto second_cut = [&](Duration after, Duration length) {
    return play(scenario_from(
        yaml, {"process.steps.A.duration=3s", "process.steps.B.duration=" + duration_token(after),
               "process.steps.C.duration=" + duration_token(length)}));
  };
  const Duration attached =
      from_seconds(times_of(second_cut(5s, 1s), events::radio, "attached").at(1)) - 3s;
  // While the response is in the air, and before the request is.
  const Duration earlier = GENERATE(as<Duration>{}, 10us, 5ms);
  const History history = second_cut(attached - earlier, GENERATE(as<Duration>{}, 200ms, 3s));
  CHECK(events_of(history, events::stored).size() + 1 >=
        events_of(history, events::produced).size());
}

TEST_CASE("a device moves at an even pace, and its signal fades with distance") {
  // From 10 m to 210 m in 200 s. 20 dBm - 40.05 dB - 30 log10(d) is -82 dBm at d = 116.1 m.
  const Scenario scenario =
      tunnel_scenario("wifi", {"process.steps.tunnel={duration: 200s, at: [210, 0]}"});
  const std::vector<double> lost = times_of(play(scenario), events::radio, "lost");
  REQUIRE(lost.size() == 1);
  CHECK(lost[0] == Approx(60 + 106.1 + 1).margin(0.2));
}

TEST_CASE("Wi-Fi works at the very edge of the stated range") {
  const Scenario scenario = tunnel_scenario(
      "wifi", {"process.steps.depot.at=[116, 0]", "process.steps.tunnel.at=[116, 0]",
               "process.steps.shop.at=[116, 0]"});
  CHECK(preflight_error(scenario) == "no error");
  CHECK(judge(play(scenario), scenario.expect).verdict == Verdict::pass);
}

TEST_CASE("a position out of range is refused before the run") {
  const std::vector<std::string> far{"process.steps.tunnel.at=[300, 400]",
                                     "process.steps.shop.at=[117, 0]"};
  CHECK_THAT(
      preflight_error(tunnel_scenario("wifi", far)),
      Catch::StartsWith(
          "test.yaml:6:5: error: 'truck' is out of radio range at step 'tunnel': 500.0 m from "
          "the access point at [0, 0], which reaches 116 m; so it is at step 'shop'\n"));
  CHECK(preflight_error(tunnel_scenario("plain", far)) == "no error");
  CHECK(preflight_error(tunnel_scenario("{kind: wifi, access-point: [100, 0]}", {far[1]})) ==
        "no error");
}

TEST_CASE("an unknown fault is refused before the run") {
  CHECK(preflight_error(tunnel_scenario("plain", {"app.faults=[peers-not-tld]"})) ==
        "--set app.faults: error: unknown fault 'peers-not-tld'\n  hint: did you mean "
        "'peers-not-told'?");
}

TEST_CASE("a link's delay and rate show in a reading's latency") {
  const History history =
      play(tunnel_scenario("{rate: 8kbps, delay: 300ms}", {"app.transactions.steps=0"}));
  // A byte takes 1 ms: PPP 2, IP 20, TCP 32, and a PUBLISH of 2 + 16 + 2 + 8 ("1,1,nnnn").
  CHECK(events_of(history, events::stored).at(0).t - events_of(history, events::produced).at(0).t ==
        300ms + 82ms);
}

TEST_CASE("a history depends on its seed, and not on what ran before or on capturing") {
  const Scenario scenario = tunnel_scenario(GENERATE("plain", "wifi"), {"outages=sampled"});
  const TempDir folder;
  const std::string first = lines_of(play(scenario, {.seed = 7}));
  CHECK_FALSE(first == lines_of(play(scenario, {.seed = 8})));
  CHECK((first == lines_of(play(scenario, {.seed = 7}))));
  CHECK((first == lines_of(play(scenario, {.seed = 7, .folder = folder.path(), .pcap = true}))));
}

TEST_CASE("down time in a sampled history agrees with the step's probability") {
  const History history = play(tunnel_scenario(
      "plain", {"outages=sampled", "process.steps.tunnel={duration: 10h, outage: 0.7}",
                "app={sample: 1h, transactions: {steps: 0}}"}));
  Duration down{};
  for (const Event& event : events_of(history, events::link_up)) down += event.t;
  for (const Event& event : events_of(history, events::link_down)) down -= event.t;
  // The share over a time T has the variance 2 p (1 - p)^2 burst / T: a deviation of 0.0042.
  CHECK(to_seconds(down) / 36000 == Approx(0.7).margin(4 * 0.0042));
}

TEST_CASE("tshark reads the captures as MQTT 3.1.1, with retransmissions and nothing malformed") {
  const TempDir folder;
  play(tunnel_scenario(GENERATE("plain", "wifi")), {.folder = folder.path(), .pcap = true});
  const std::filesystem::path truck = folder.path() / "truck.pcap";
  const std::string damaged = "_ws.malformed || tcp.checksum.status == 0";
  CHECK(tshark(truck, damaged, "frame.number").empty());
  CHECK(tshark(folder.path() / "cloud.pcap", damaged, "frame.number").empty());
  CHECK(
      tshark(
          truck,
          "mqtt.msgtype == 1 && mqtt.ver == 4 && mqtt.conflag.cleansess == 0 && mqtt.kalive == 15",
          "mqtt.willtopic") == "status/truck\nstatus/truck\n");
  CHECK(tshark(truck, "mqtt.msgtype == 2", "mqtt.conack.flags") == "0x00\n0x01\n");
  CHECK_FALSE(tshark(truck, "mqtt.dupflag == 1 && mqtt.qos == 1", "frame.number").empty());
  CHECK_FALSE(tshark(truck, "tcp.analysis.retransmission", "frame.number").empty());
}

TEST_CASE("any device name survives topics and capture files") {
  const Scenario scenario =
      scenario_from("devices: {'../冷库 #1+%41': {link: plain}}\n" + sketch("S->Z*->E"));
  const TempDir folder;
  const History history = play(scenario, {.folder = folder.path(), .pcap = true});
  CHECK(events_of(history, events::stored).at(0).field("source") == "../冷库 #1+%41");
  CHECK(std::filesystem::exists(folder.path() / "device.1.pcap"));
}

}  // namespace
}  // namespace notspot::testing
