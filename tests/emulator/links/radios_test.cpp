// What holds for LTE and 802.15.4 alike.
#include <fmt/core.h>
#include <ns3/ipv4.h>
#include <ns3/mobility-model.h>
#include <ns3/node.h>

#include <catch2/catch.hpp>
#include <cstdlib>

#include "emulator/clock.h"
#include "tests/emulator/links/rig.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;

TEST_CASE("a radio carries datagrams of every size whole, up to the edge of its range") {
  // LTE: 23 dBm - 70 dB - 34 log10(d / 500 m) is -98.7 dBm at 16,578 m.
  // 802.15.4: 8 dBm - 40.05 dB - 30 log10(d) is -97 dBm at 146.2 m.
  const auto [link, metres] = GENERATE(
      table<std::string, double>({{"lte", 0}, {"lte", 16'578}, {"lr-wpan", 0}, {"lr-wpan", 146}}));
  CAPTURE(link, metres);
  Rig rig{link};
  rig.network().node(0)->GetObject<ns3::MobilityModel>()->SetPosition({metres, 0, 0});
  // Past 1,472 bytes, IPv4 itself fragments.
  const Traffic traffic{.period = 400ms, .largest = 2000};
  const Flow& up = rig.flow(0, 1, {0s, 20s}, traffic);
  const Flow& down = rig.flow(1, 0, {200ms, 20s}, traffic);
  rig.run_until(21s);
  for (const Flow* flow : {&up, &down}) {
    CHECK(flow->share_arrived({0s, 20s}) == 1);
    CHECK(flow->damaged == 0);
  }
}

TEST_CASE("a radio carries a subnet behind its device, also from another such device") {
  Rig rig{GENERATE("lte", "lr-wpan"), 2};
  const ns3::Ipv4Address behind{"10.128.0.6"};
  rig.network().node(1)->GetObject<ns3::Ipv4>()->AddAddress(0, {behind, ns3::Ipv4Mask::GetOnes()});
  rig.network().route_to(1, ns3::Ipv4Address{"10.128.0.4"}, ns3::Ipv4Mask{"/30"});
  const Flow& from_hub = rig.flow(2, 1, {0s, 1s}, {.period = 100ms}, behind);
  const Flow& from_peer = rig.flow(0, 1, {50ms, 1s}, {.period = 100ms}, behind);
  rig.run_until(2s);
  CHECK(from_hub.share_arrived({0s, 1s}) == 1);
  CHECK(from_peer.share_arrived({0s, 1s}) == 1);
}

TEST_CASE("a radio that is cut from power-on first attaches when its link returns") {
  Rig rig{GENERATE("lte", "lr-wpan")};
  rig.network().set_link(0, false);
  schedule_at(30s, [&] { rig.network().set_link(0, true); });
  const Flow& up = rig.flow(0, 1, {-5s, 35s}, {.period = 500ms});
  rig.run_until(36s);
  CHECK(up.arrivals_within({-10s, 30s}) == 0);
  CHECK(up.share_arrived({31s, 35s}) == 1);
  CHECK(rig.radio_times(0, "lost").empty());
  const std::vector<double> attached = rig.radio_times(0, "attached");
  REQUIRE(attached.size() == 1);
  CHECK(attached[0] == Approx(30.3).margin(0.3));
}

// From 0.1 ms to 10 s, each order of magnitude as likely as the next.
Duration any_length(Random& random) { return from_seconds(std::pow(10, 5 * random.uniform() - 4)); }

TEST_CASE("radios that share the air come through random cuts under load") {
  const std::string link = GENERATE("lte", "lr-wpan");
  const char* more = std::getenv("NOTSPOT_TEST_SEEDS");
  const Seed seed = GENERATE_COPY(range(1, 1 + (more ? std::stoi(more) : 2)));
  CAPTURE(link, seed);
  constexpr DeviceId devices = 3;
  Rig rig{link, devices, seed};
  Random random{seed};
  const Traffic load = link == "lte" ? Traffic{17ms, 8, 1400} : Traffic{170ms, 8, 400};
  std::vector<std::array<const Flow*, 2>> loads;
  std::vector<const Flow*> afterwards;
  std::vector<std::vector<Interval>> cuts(devices);
  for (DeviceId id = 0; id < devices; ++id) {
    loads.push_back(
        {&rig.flow(id, devices, {0s, 30s}, load), &rig.flow(devices, id, {0s, 30s}, load)});
    afterwards.push_back(&rig.flow(id, devices, {34s + id * 50ms, 36s}, {.period = 300ms}));
    afterwards.push_back(&rig.flow(devices, id, {34150ms + id * 50ms, 36s}, {.period = 300ms}));
    for (Duration t = any_length(random); t < 30s; t += any_length(random)) {
      const Duration begin = std::exchange(t, std::min<Duration>(t + any_length(random), 30s));
      rig.cut(id, cuts[id].emplace_back(Interval{begin, t}));
    }
  }
  rig.run_until(37s);

  for (const Flow* flow : afterwards) CHECK(flow->share_arrived({34s, 36s}) == 1);
  for (DeviceId id = 0; id < devices; ++id) {
    CHECK(rig.radio_times(id, "attached").size() == rig.radio_times(id, "lost").size() + 1);
    for (const Flow* flow : loads[id]) {
      // What has passed the air still has the wire before it, or LTE's 100 ms of reordering.
      int in_outages = 0;
      for (const Interval cut : cuts[id])
        in_outages += flow->arrivals_within({cut.begin + 250ms, cut.end});
      CHECK(in_outages == 0);
      CHECK(flow->damaged == 0);
      CHECK(flow->duplicates() == 0);
    }
  }
}

}  // namespace
}  // namespace notspot::testing
