#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "base/text/text.h"
#include "tests/emulator/trials.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

TEST_CASE("the sound software passes all nine checks") {
  const Scenario scenario = tunnel_scenario(GENERATE("plain", "wifi"));
  const Judgement judgement = judge(play(scenario), scenario.expect);
  CAPTURE(findings_with(judgement, Verdict::fail), findings_with(judgement, Verdict::none));
  CHECK(findings_with(judgement, Verdict::pass).size() == 9);
}

TEST_CASE("an outage is noticed by keep-alive alone") {
  const int keep_alive = GENERATE(4, 15, 30);
  const History history =
      play(tunnel_scenario("plain", {fmt::format("app.keep-alive={}s", keep_alive)}));
  // The device connects at -10 s. Its first ping after the cut at 60 s goes unanswered.
  const double ping = -10 + keep_alive * std::ceil(70.0 / keep_alive);
  CHECK(times_of(history, events::told_user, "offline").at(0) ==
        Approx(ping + keep_alive).margin(0.1));
  // The last reading falls in the second before the cut, and the broker looks every 6 s.
  CHECK(times_of(history, events::told_peer, "offline").at(0) ==
        Approx(6 * std::ceil((59.5 + 1.5 * keep_alive) / 6)).margin(0.1));
}

TEST_CASE("TCP carries the connection through a short outage") {
  const Scenario scenario =
      tunnel_scenario(GENERATE("plain", "wifi"), {"process.steps.tunnel.duration=5s"});
  const History history = play(scenario);
  CHECK(times_of(history, events::told_user, "offline").empty());
  CHECK(judge(history, scenario.expect).verdict == Verdict::pass);
}

TEST_CASE("a full cache drops the newest readings") {
  const History history = play(tunnel_scenario("plain", {"app.cache=100"}));
  std::set<int> kept;
  for (const Event& event : events_of(history, events::stored))
    kept.insert(std::stoi(std::string{*event.field("id")}));
  // Readings 61 to 360 are made in the tunnel.
  CHECK(std::distance(kept.lower_bound(61), kept.upper_bound(360)) == 100);
  CHECK(kept.contains(160));
}

TEST_CASE("QoS 0 loses what is made from the cut until the device has connected again") {
  const Scenario scenario = tunnel_scenario("plain", {"app.qos=0", "app.transactions.steps=0"});
  const History history = play(scenario);
  const double blind = times_of(history, events::told_user, "online").back() - 60;
  const auto missing =
      events_of(history, events::produced).size() - events_of(history, events::stored).size();
  CHECK(static_cast<double>(missing) == Approx(blind).margin(1.5));
  CHECK(judge(history, scenario.expect).verdict == Verdict::fail);
}

TEST_CASE("only the crossing's device goes offline, and every wired device hears of it") {
  const Scenario scenario = scenario_from(
      "devices: {a: {link: wifi}, b: {link: wifi}, c: {link: plain}, hub: {}, desk: {}}\n" +
          sketch("S->Z*->E"),
      {"process.steps.Z={device: b, duration: 2min, outage: 0.9}"});
  const History history = play(scenario);
  std::vector<std::string> told;
  for (const Event& event : history)
    if (event.field("state") == "offline")
      told.push_back(event.device + ":" + std::string{event.field("about").value_or("")});
  std::ranges::sort(told);
  CHECK(joined(told) == "b:, desk:b, hub:b");
  CHECK(judge(history, scenario.expect).verdict == Verdict::pass);
}

TEST_CASE("the sound software raises no alarm under random outages") {
  for (Seed seed = 1; seed <= 24; ++seed) {
    Random random{seed};
    const auto one_of = [&](const std::vector<std::string>& all) {
      return all[random.below(all.size())];
    };
    const std::vector<std::string> settings{
        "devices.truck.link.delay=" + one_of({"1ms", "40ms", "300ms"}),
        "outages=" + one_of({"sampled", "both"}),
        "burst=" + one_of({"300ms", "5s", "40s"}),
        "process.steps.depot.outage=" + one_of({"0", "0.4", "0.9"}),
        "process.steps.shop.outage=" + one_of({"0", "0.2", "0.5"}),
        fmt::format("process.steps.tunnel.duration={}s", 1 + random.below(200))};
    const Scenario scenario = tunnel_scenario(seed % 2 == 0 ? "plain" : "wifi", settings);
    const Judgement judgement = judge(play(scenario, {.seed = seed}), scenario.expect);
    CAPTURE(seed, settings, findings_with(judgement, judgement.verdict));
    CHECK(judgement.verdict == Verdict::pass);
  }
}

}  // namespace
}  // namespace notspot::testing
