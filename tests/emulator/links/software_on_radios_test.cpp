// The built-in software on LTE and 802.15.4, and what is refused before it runs.
#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "base/system/files.h"
#include "base/system/subprocess.h"
#include "emulator/cost.h"
#include "emulator/preflight.h"
#include "tests/emulator/trials.h"
#include "tests/support/places.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

std::string refusal_of(const Scenario& scenario) {
  return error_from([&] { preflight(scenario, find_zones(scenario.process, scenario.threshold)); });
}

// Two devices whose links flicker for half a minute.
Scenario flickering(const std::string& link) {
  return scenario_from(fmt::format("devices: {{van: {{link: {}, count: 2}}}}\n", link) + R"(
process:
  start: hills
  steps: {hills: {duration: 30s, outage: 0.6}}
outages: sampled
burst: 3s
recover: 30s
)");
}

std::string fields_in(const std::filesystem::path& capture, const std::string& filter,
                      const std::string& field) {
  const SubprocessResult result =
      run_subprocess({"tshark", "-n", "-o", "tcp.check_checksum:TRUE", "-r", capture, "-Y", filter,
                      "-T", "fields", "-e", field});
  REQUIRE(result.status == 0);
  return result.out;
}

TEST_CASE("the sound software passes every check on LTE and 802.15.4, and a fault fails") {
  const std::string link = GENERATE("lte", "lr-wpan");
  std::vector<std::string> settings{"app.sample=5s", "process.steps.tunnel.duration=2min"};
  const Scenario sound = tunnel_scenario(link, settings);
  CHECK(findings_with(judge(play(sound), sound.expect), Verdict::pass).size() == 9);
  settings.emplace_back("app.faults=[offline-data-not-cached]");
  const Scenario faulty = tunnel_scenario(link, settings);
  CHECK(judge(play(faulty), faulty.expect).verdict == Verdict::fail);
}

TEST_CASE("a radio's history and capture depend on the seed, and not on what ran before") {
  const Scenario scenario = flickering(GENERATE("lte", "lr-wpan"));
  const TempDir first;
  const TempDir second;
  const History history = play(scenario, {.seed = 7, .folder = first.path(), .pcap = true});
  CHECK_FALSE(history == play(scenario, {.seed = 8}));
  CHECK((history == play(scenario, {.seed = 7})));
  play(scenario, {.seed = 7, .folder = second.path(), .pcap = true});
  CHECK((read_bytes(first.path() / "van-1.pcap") == read_bytes(second.path() / "van-1.pcap")));
  CHECK_FALSE(times_of(history, events::radio, "lost").empty());
}

TEST_CASE("tshark reads MQTT in the captures of LTE and 802.15.4, and nothing malformed") {
  const auto [link, layers] = GENERATE(table<std::string, std::string>(
      {{"lte", "raw:ip:tcp:mqtt"}, {"lr-wpan", "wpan:6lowpan:ipv6:ip:tcp:mqtt"}}));
  const TempDir folder;
  play(tunnel_scenario(link, {"app.sample=30s", "process.steps.tunnel.duration=1min"}),
       {.folder = folder.path(), .pcap = true});
  // Only the broker's answers to the two connections, each of them small enough for one frame.
  CHECK(fields_in(
            folder.path() / "truck.pcap",
            "mqtt.msgtype == 2 || _ws.malformed || tcp.checksum.status == 0 || wpan.fcs_ok == 0",
            "frame.protocols") == layers + "\n" + layers + "\n");
}

TEST_CASE("a position beyond a mast or a border router is refused before the run") {
  CHECK(refusal_of(tunnel_scenario("lte", {"process.steps.shop.at=[16578, 0]"})) == "no error");
  CHECK_THAT(
      refusal_of(tunnel_scenario("{kind: lte, mast: [60, -16549]}")),
      Catch::StartsWith(
          "test.yaml:7:5: error: 'truck' is out of radio range at step 'shop': 16579.0 m from the "
          "mast at [60, -16549], which reaches 16578 m\n"));
  CHECK(refusal_of(tunnel_scenario("lr-wpan", {"process.steps.shop.at=[146, 0]"})) == "no error");
  CHECK_THAT(refusal_of(tunnel_scenario("{kind: lr-wpan, border-router: [60, -117]}")),
             Catch::Contains("147.0 m from the border router at [60, -117], which reaches 146 m") &&
                 Catch::Contains("'link: {kind: lr-wpan, border-router: [x, y]}'"));
}

TEST_CASE("a mast or a border router needs its kind of link") {
  CHECK_THAT(error_from([] { tunnel_scenario("{mast: [0, 0]}"); }),
             Catch::EndsWith("only an LTE link has a mast\n  hint: add 'kind: lte'"));
  CHECK_THAT(error_from([] { tunnel_scenario("{kind: lte, border-router: [0, 0]}"); }),
             Catch::Contains("only an 802.15.4 link has a border router"));
}

TEST_CASE("the estimate counts what radios overhear, and the hang limit a restless LTE cell") {
  const auto two_on = [](const std::string& a, const std::string& b) {
    return scenario_from(fmt::format("devices: {{a: {{link: {}}}, b: {{link: {}}}}}\n", a, b) +
                         sketch("Z*->E"));
  };
  const Scenario together = two_on("lte", "lte");
  CHECK(cost_per_second(together) > cost_per_second(two_on("lte", "{kind: lte, mast: [1, 0]}")));
  // A cell that never dozes takes about 20 ms a second.
  CHECK(cost_per_second(together) < 0.02);
  CHECK(highest_cost_per_second(together) > 0.02);
}

TEST_CASE("a scenario may have fifty LTE cells, and no more") {
  const auto with_masts = [](int masts, int devices_at_first) {
    std::string yaml = "devices:\n";
    for (int n = 0; n < masts; ++n)
      yaml += fmt::format("  d{}: {{link: {{kind: lte, mast: [{}, 0]}}, count: {}}}\n", n, n,
                          n == 0 ? devices_at_first : 1);
    return scenario_from(yaml + "recover: 1s\n" + sketch("Z*->E"),
                         {"process.steps.Z.duration=0.1s", "process.steps.E.duration=0.1s"});
  };
  CHECK(times_of(play(with_masts(50, 1)), events::radio, "attached").size() == 50);
  CHECK(refusal_of(with_masts(50, 50)) == "no error");
  CHECK_THAT(refusal_of(with_masts(50, 51)),
             Catch::Contains("'d49' needs a further LTE cell, over the limit of 50"));
}

}  // namespace
}  // namespace notspot::testing
