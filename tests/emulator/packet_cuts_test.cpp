#include <fmt/core.h>

#include <algorithm>
#include <catch2/catch.hpp>

#include "emulator/ip/packet_kind.h"
#include "history/network_events.h"
#include "tests/emulator/trials.h"

namespace notspot::testing {
namespace {

// The tunnel is planned from 60 s to 80 s. Nothing is sent but a reading every 10 s.
Scenario quiet_tunnel(const std::string& vary, const std::string& link = "plain") {
  return tunnel_scenario(
      link, {"process.steps.tunnel.duration=20s", "vary={" + vary + "}", "recover=125s",
             "app={sample: 10s, keep-alive: 5min, transactions: {steps: 0}, commands: off, "
             "settings: off}"});
}

History play_soundly(const Scenario& scenario) {
  History history = play(scenario);
  const Judgement judgement = judge(history, scenario.expect);
  CAPTURE(findings_with(judgement, judgement.verdict));
  CHECK(judgement.verdict == Verdict::pass);
  return history;
}

// From the planned cut until the link is back.
std::ptrdiff_t stored_before_return(const History& history) {
  const Duration back = events_of(history, events::link_up).at(0).t;
  return std::ranges::count_if(events_of(history, events::stored), [&](const Event& event) {
    return event.t >= std::chrono::minutes{1} && event.t < back;
  });
}

TEST_CASE("a cut before a packet kills it, and one after it lets it arrive") {
  const auto [vary, packet, stored] = GENERATE(table<std::string, std::string, int>(
      {{"cut-at: before-1", "uplink PUBLISH", 0},
       {"cut-at: after-1", "uplink PUBLISH", 1},
       {"cut-at: before-2", "downlink PUBACK", 1},
       {"cut-at: before-uplink-3", "uplink PUBLISH", 2},
       {"cut-at: after-downlink-3", "downlink PUBACK", 3},
       {"cut-at: before-1, drop: reset", "uplink PUBLISH", 0},
       {"cut-at: after-1, drop: reset", "uplink PUBLISH", 1},
       {"cut-at: before-1, drop: unreachable", "uplink PUBLISH", 0},
       {"cut-at: before-1, direction: uplink", "uplink PUBLISH", 0},
       {"cut-at: before-1, cut-on: stored", "downlink PUBACK", 1}}));
  CAPTURE(vary);
  const History history = play_soundly(quiet_tunnel(vary, GENERATE("plain", "wifi")));
  const Event cut = events_of(history, events::link_down).at(0);
  CHECK(cut.field("packet") == packet);
  CHECK(stored_before_return(history) == stored);
  CHECK(events_of(history, events::link_up).at(0).t - cut.t == std::chrono::seconds{20});
}

TEST_CASE("the packet before which an outage begins still arrives if that outage spares it") {
  const History history = play_soundly(quiet_tunnel("cut-at: before-1, direction: downlink"));
  const Duration cut = events_of(history, events::link_down).at(0).t;
  CHECK(std::ranges::count(events_of(history, events::stored), cut, &Event::t) == 1);
}

TEST_CASE("a second outage can begin at each packet of a new connection") {
  const std::vector<std::string> handshake{"uplink SYN", "downlink SYN-ACK", "uplink CONNECT",
                                           "downlink CONNACK"};
  History aside;
  const Scenario plain = quiet_tunnel("drop: no-route, power-on: offline");
  const History noted = play(plain, {.aside = [&](const Event& event) { aside.push_back(event); }});
  CHECK(noted == play(plain));
  for (std::size_t n = 1; n <= handshake.size(); ++n) {
    const Event& note = aside.at(n - 1);
    CHECK(fmt::format("{} {}", *note.field("direction"), *note.field("kind")) == handshake[n - 1]);
    const History history = play_soundly(quiet_tunnel(
        fmt::format("drop: no-route, power-on: offline, second-cut-at: before-{}", n)));
    const Event cut = events_of(history, events::link_down).at(1);
    CHECK(cut.field("packet") == handshake[n - 1]);
    CHECK(to_seconds(cut.t) == Approx(80 + std::stod(std::string{*note.field("delay")})));
    // As long as the crossing, however early the device lost its link.
    CHECK(events_of(history, events::link_up).at(1).t - cut.t == std::chrono::seconds{20});
  }
}

TEST_CASE("a cut whose packet never comes still happens, and says that it did nothing") {
  const History history = play_soundly(
      quiet_tunnel("cut-at: before-9000, second-cut-at: after-9000, second-outage: 5s"));
  const History cuts = events_of(history, events::link_down);
  REQUIRE(cuts.size() == 2);
  CHECK(to_seconds(cuts[0].t) == 120);
  CHECK(to_seconds(cuts[1].t) == 120 + 20 + 125);
  CHECK(to_seconds(history.back().t) >= 120 + 20 + 125 + 5 + 125);
  CHECK_FALSE(cuts[0].field("packet"));
  CHECK(events_of(history, events::no_effect).size() == 2);
}

TEST_CASE("each member of a fleet has its own packets counted") {
  const Scenario fleet =
      tunnel_scenario("plain", {"devices.truck.count=3", "process.steps.tunnel.duration=20s",
                                "vary={drop: reset, second-cut-at: before-downlink-2}"});
  const History cuts = events_of(play_soundly(fleet), events::link_down);
  CHECK(cuts.size() == 6);
  CHECK(std::ranges::count_if(cuts, [](const Event& cut) { return !!cut.field("packet"); }) == 3);
}

TEST_CASE("a segment is named after MQTT only if it holds whole packets") {
  const auto kind = [](std::uint16_t port, char flags, const std::string& data) {
    std::string bytes;
    for (const std::uint32_t word :
         {0x45000028U + static_cast<std::uint32_t>(data.size()), 0U, 0x40060000U, 1U, 2U,
          0x12340000U + port, 0U, 0U, 0x50000000U + (flags << 16), 0U})
      append_big_endian(bytes, word, 4);
    bytes += data;
    const auto found = kind_of_packet(
        IpPacket::from(std::vector<std::uint8_t>{bytes.begin(), bytes.end()}).value());
    return found ? found->word : "none";
  };
  const std::string pubrel{"\x62\x02\x00\x07", 4};
  CHECK(kind(1883, 16, pubrel) == "PUBREL");
  CHECK(kind(1883, 16, pubrel + pubrel) == "PUBREL");
  CHECK(kind(1883, 16, "\x30\x80\x01" + std::string(128, 'x')) == "PUBLISH");
  CHECK(kind(1883, 16, pubrel.substr(0, 3)) == "data");
  CHECK(kind(1883, 16, "\x30\x80") == "data");
  CHECK(kind(80, 16, pubrel) == "data");
  CHECK(kind(80, 16, "") == "none");
  CHECK(kind(80, 17, "") == "FIN");
  CHECK(kind(80, 20, "") == "RST");
}

}  // namespace
}  // namespace notspot::testing
