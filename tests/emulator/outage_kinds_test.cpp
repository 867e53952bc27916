#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "base/text/text.h"
#include "tests/emulator/trials.h"

namespace notspot::testing {
namespace {

// The tunnel lasts from 60 s to 160 s.
History play_kind(const std::string& vary, std::vector<std::string> settings = {},
                  const std::string& link = "plain") {
  settings.insert(settings.begin(),
                  {"process.steps.tunnel.duration=100s", "vary={" + vary + "}", "recover=125s"});
  const Scenario scenario = tunnel_scenario(link, settings);
  History history = play(scenario);
  const Judgement judgement = judge(history, scenario.expect);
  CAPTURE(vary, findings_with(judgement, judgement.verdict));
  CHECK(judgement.verdict == Verdict::pass);
  return history;
}

std::vector<double> moments_of(const History& history, std::string_view kind) {
  std::vector<double> times;
  for (const Event& event : events_of(history, kind)) times.push_back(to_seconds(event.t));
  return times;
}

std::ptrdiff_t count_between(const History& history, std::string_view kind, double from,
                             double to) {
  return std::ranges::count_if(moments_of(history, kind),
                               [&](double t) { return t > from && t < to; });
}

TEST_CASE("a reset tells both ends at the moment of the cut") {
  const History history = play_kind("drop: reset", {}, GENERATE("plain", "wifi"));
  CHECK(times_of(history, events::told_user, "offline").at(0) == Approx(60).margin(0.001));
  CHECK(times_of(history, events::told_peer, "offline").at(0) == Approx(60).margin(0.001));
}

TEST_CASE("an outage in one direction lets the other through") {
  // With a command every second, the first to be sent in the outage needs no acknowledgement.
  const std::vector<std::string> chatty{"app.commands=1s"};
  const History no_uplink = play_kind("direction: uplink", chatty);
  CHECK(count_between(no_uplink, events::stored, 60, 160) == 0);
  CHECK(count_between(no_uplink, events::command_received, 60, 160) > 0);
  const History no_downlink = play_kind("direction: downlink", chatty);
  CHECK(count_between(no_downlink, events::stored, 60, 160) > 0);
  CHECK(count_between(no_downlink, events::command_received, 60, 160) == 0);
}

TEST_CASE("a fading link carries less and less, and then nothing") {
  const History history = play_kind("fade: 60s");
  CHECK(events_of(history, events::link_down).at(0).field("fade") == "60");
  // In the first tenth, at most a tenth of the packets die, and TCP repeats those.
  CHECK(count_between(history, events::stored, 60, 66) >= 5);
  CHECK(count_between(history, events::stored, 100, 120) < 20);
  CHECK(count_between(history, events::stored, 120, 160) == 0);
}

TEST_CASE("a second outage begins as the first cached reading is stored") {
  const History history = play_kind("second-outage: 40s");
  const std::vector<double> cuts = moments_of(history, events::link_down);
  REQUIRE(cuts.size() == 2);
  CHECK(count_between(history, events::stored, 160, cuts[1]) == 0);
  CHECK(count_between(history, events::stored, 160, cuts[1] + 0.001) > 0);
  CHECK(count_between(history, events::stored, 160, cuts[1] + 40) < 100);
  CHECK(moments_of(history, events::link_up).at(1) == Approx(cuts[1] + 40));
  CHECK(to_seconds(history.back().t) >= cuts[1] + 40 + 125);
}

TEST_CASE("a device that powers on offline has never been seen until its crossing ends") {
  const History history = play_kind("power-on: offline", {}, GENERATE("plain", "wifi"));
  CHECK(moments_of(history, events::link_down) == std::vector<double>{0});
  CHECK(moments_of(history, events::link_up) == std::vector<double>{160});
  CHECK(times_of(history, events::told_user, "online").at(0) > 160);
  CHECK(times_of(history, events::told_peer, "online").at(0) > 160);
}

TEST_CASE("the broker survives a reset as the first packet that it ever gets") {
  // An attempt sends its last SYN after 3 s, and gives up with a reset after 5 s.
  // Attempts follow at least every 15 s, so one of these returns falls between the two.
  for (int seconds = 1; seconds <= 15; ++seconds)
    play_kind("power-on: offline, outage: 1ms",
              {fmt::format("process.steps.depot.duration={}s", seconds), "app.sample=30s"});
}

TEST_CASE("a restart falls in the middle of the outage, and stops the sampling while it lasts") {
  const History history = play_kind("restart: {program: truck, down: 20s}");
  CHECK(moments_of(history, events::restart) == std::vector<double>{110});
  CHECK(count_between(history, events::produced, 110, 130) == 0);
  CHECK(count_between(history, events::produced, 130, 140) == 10);
}

TEST_CASE("a cut on an event waits for it, and keeps its length") {
  const std::string event = GENERATE("send", "produced");
  const History history =
      play_kind("cut-on: " + event,
                {"app={sample: 10s, transactions: {steps: 0}, commands: off, settings: off}",
                 "app.keep-alive=20s"});  // No ping comes first.
  const std::vector<double> made = moments_of(history, events::produced);
  const double first_made = *std::ranges::lower_bound(made, 60);
  const double cut = moments_of(history, events::link_down).at(0);
  // The link's delay is 10 ms: a reading that was only produced dies on its way.
  CHECK(cut == Approx(first_made + (event == "send" ? 0.01 : 0)).margin(0.001));
  CHECK(count_between(history, events::stored, first_made, 160) == (event == "send" ? 1 : 0));
  CHECK(moments_of(history, events::link_up).at(0) == Approx(cut + 100));
}

TEST_CASE("a cut whose event never comes happens a minute late, and says so") {
  const History history = play_kind("cut-on: txn-step", {"app.transactions.steps=0"});
  CHECK(moments_of(history, events::link_down) == std::vector<double>{120});
  CHECK(events_of(history, events::link_down).at(0).field("waited-for") == "txn-step");
}

TEST_CASE("a fleet leaves together or spread out, behind several fronts") {
  const int spread = GENERATE(0, 38);
  const History history = play_kind(
      "drop: reset", {"devices.truck.count=20", "app.sample=20s", "app.transactions.pace=10s",
                      fmt::format("devices.truck.spread={}s", spread)});
  const History cuts = events_of(history, events::link_down);
  REQUIRE(cuts.size() == 20);
  for (std::size_t i = 0; i < cuts.size(); ++i) {
    CHECK(cuts[i].device == fmt::format("truck-{}", i + 1));
    CHECK(to_seconds(cuts[i].t) == 60 + static_cast<double>(i) * spread / 19);
    CHECK(times_of(history, events::told_peer, "offline").at(i) ==
          Approx(to_seconds(cuts[i].t)).margin(0.01));
  }
}

TEST_CASE("a fleet's return can hurt a device that stayed online") {
  // Ten trucks have 20 messages in flight each: 200 at 8 a second is a wait of 25 s.
  const auto failures = [](const std::string& capacity) {
    const Scenario scenario = tunnel_scenario(
        "plain", {"devices.truck.count=10", "devices.shop={link: plain}", "vary.outage=2min",
                  "app={sample: 5s, transactions: {steps: 0}, broker-capacity: " + capacity + "}"});
    return joined(findings_with(judge(play(scenario), scenario.expect), Verdict::fail));
  };
  CHECK_THAT(failures("8"), Catch::StartsWith("smooth-return: shop, which stayed online, took"));
  CHECK(failures("200").empty());
}

TEST_CASE("the sound software raises no alarm under any mix of kinds") {
  for (Seed seed = 1; seed <= 30; ++seed) {
    Random random{seed};
    const auto one_of = [&](const std::vector<std::string>& all) {
      return all[random.below(all.size())];
    };
    std::string vary = fmt::format("outage: {}s", 1 + random.below(150));
    vary += ", restart: " + one_of({"none", "truck"});
    vary += ", drop: " + one_of({"silent", "reset"});
    vary += ", direction: " + one_of({"both", "uplink", "downlink"});
    vary += ", fade: " + one_of({"none", "30s"});
    vary += ", second-outage: " + one_of({"none", "3s", "70s"});
    vary += ", power-on: " + one_of({"online", "online", "offline"});
    vary += ", cut-on: " + one_of({"none", "send", "command-sent"});
    play_kind(vary, {"app.sample=3s"}, seed % 6 == 0 ? "wifi" : "plain");
  }
}

}  // namespace
}  // namespace notspot::testing
