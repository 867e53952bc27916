#include <ns3/constant-velocity-mobility-model.h>
#include <ns3/node.h>

#include <catch2/catch.hpp>

#include "emulator/clock.h"
#include "tests/emulator/links/rig.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;

TEST_CASE("LTE has a radio link failure in an outage, and attaches again") {
  const Duration length = GENERATE(as<Duration>{}, 3s, 5min);
  Rig rig{"lte"};
  rig.cut(0, {1s, 1s + length});
  rig.run_until(3s + length);
  // Six bad indications of 200 ms and T310 of 1 s, after a pause of at most 40 ms.
  const std::vector<double> lost = rig.radio_times(0, "lost");
  REQUIRE(lost.size() == 1);
  CHECK(lost[0] - 1 == Approx(2.22).margin(0.03));
  // At most two periods of measurement (200 ms), and one of system information (80 ms).
  const std::vector<double> attached = rig.radio_times(0, "attached");
  REQUIRE(attached.size() == 2);
  CHECK(attached[1] - to_seconds(1s + length) == Approx(0.3).margin(0.3));
}

TEST_CASE("LTE rides out a short outage, and then sends what it has kept") {
  Rig rig{"lte"};
  rig.cut(0, {1s, 2500ms});
  const Flow& up = rig.flow(0, 1, {1200ms, 2s}, {.period = 100ms});
  rig.run_until(5s);
  CHECK(rig.radio_times(0, "lost").empty());
  // The mast grants air time again once it has heard a sounding signal, sent every 160 ms.
  CHECK(up.arrivals_within({2500ms, 2750ms}) == 8);
}

TEST_CASE("an LTE mast stops sending into a short outage, so that its device stays in step") {
  // RLC would take what follows more than 512 lost blocks for old, and drop it.
  const Duration length = GENERATE(as<Duration>{}, 900ms, 1200ms);
  Rig rig{"lte"};
  rig.flow(1, 0, {0s, 200ms + length - 300ms}, {2ms, 1400, 1400});
  rig.cut(0, {200ms, 200ms + length});
  const Flow& afterwards = rig.flow(1, 0, {3s, 4s}, {.period = 100ms});
  rig.run_until(5s);
  CHECK(afterwards.share_arrived({3s, 4s}) == 1);
}

TEST_CASE("a dozing LTE cell holds a packet back for at most one pause") {
  Rig rig{"{kind: lte, delay: 100ms}"};
  const Flow& up = rig.flow(0, 1, {0s, 20s}, {.period = 1003ms});
  const Flow& down = rig.flow(1, 0, {500ms, 20s}, {.period = 1003ms});
  rig.run_until(21s);
  for (const Flow* flow : {&up, &down}) {
    for (const Datagram& datagram : flow->datagrams) {
      // The wire, up to 40 ms of pause, and under 15 ms for a grant and its use.
      CHECK(to_seconds(datagram.arrivals.at(0) - datagram.sent) == Approx(0.128).margin(0.027));
    }
  }
}

TEST_CASE("LTE loses nothing of a quiet device that drives away from its mast") {
  Rig rig{"lte"};
  // It is 500 m out at t = 0, and at the edge of the range when it has sent for the last time.
  rig.network().node(0)->GetObject<ns3::ConstantVelocityMobilityModel>()->SetVelocity({50, 0, 0});
  const Flow& up = rig.flow(0, 1, {0s, 320s}, {5s, 8, 1400});
  const Flow& down = rig.flow(1, 0, {2s, 320s}, {5s, 8, 1400});
  rig.run_until(321s);
  CHECK(up.share_arrived({0s, 320s}) == 1);
  CHECK(down.share_arrived({0s, 320s}) == 1);
}

TEST_CASE("LTE loses nothing when a signal weakens all at once while its cell dozes") {
  Rig rig{"lte"};
  std::vector<const Flow*> flows;
  for (Duration t = 0s; t < 100s; t += 20s) {
    for (const auto& [after, metres] : {std::pair{0s, 0.0}, std::pair{10s, 16'000.0}}) {
      schedule_at(t + after, [&rig, x = metres] {
        rig.network().node(0)->GetObject<ns3::MobilityModel>()->SetPosition({x, 0, 0});
      });
    }
    flows.push_back(&rig.flow(0, 1, {t + 10300ms, t + 10301ms}, {1s, 1400, 1400}));
    flows.push_back(&rig.flow(1, 0, {t + 10300ms, t + 10301ms}, {1s, 1400, 1400}));
  }
  rig.run_until(100s);
  for (const Flow* flow : flows) CHECK(flow->share_arrived({0s, 100s}) == 1);
}

TEST_CASE("an LTE cell carries what its six resource blocks can") {
  Rig rig{"lte"};
  const Flow& down = rig.flow(1, 0, {0s, 2s}, {2ms, 1400, 1400});
  rig.run_until(2s);
  // The largest transport block for six resource blocks has 4,392 bits. A datagram takes 1,430
  // bytes with the headers of UDP, IP and PDCP, and RLC takes 2 to 4 bytes of each block.
  CHECK(down.arrivals_within({1s, 2s}) == Approx(1000.0 * (549 - 3) / 1430).margin(3));
}

TEST_CASE("LTE survives a link that returns, under load, as its failure is about to be declared") {
  Rig rig{"lte"};
  Duration t = 0s;
  std::vector<const Flow*> afterwards;
  for (Duration length = 1980ms; length < 2240ms; length += 19ms, t += 4s) {
    rig.cut(0, {t, t + length});
    const Traffic load{3ms, 8, 1400};
    rig.flow(0, 1, {t + 1900ms, t + 2400ms}, load);
    rig.flow(1, 0, {t + 1900ms, t + 2400ms}, load);
    afterwards.push_back(&rig.flow(0, 1, {t + 3500ms, t + 3501ms}, {.period = 1s}));
  }
  rig.run_until(t);
  for (const Flow* flow : afterwards) CHECK(flow->share_arrived({0s, t}) == 1);
  CHECK(rig.radio_times(0, "lost").size() > 10);
}

TEST_CASE("LTE recovers from a second cut at any point of its attachment") {
  const Duration length = GENERATE(as<Duration>{}, 2ms, 500ms);
  const auto attachment = [&](std::optional<Duration> second_cut) {
    Rig rig{"lte", 2};
    for (const DeviceId id : {0, 1}) rig.network().set_link(id, false);
    for (const DeviceId id : {0, 1}) rig.cut(id, {-1s, 0s});
    if (second_cut) rig.cut(0, {*second_cut, *second_cut + length});
    const Flow& down = rig.flow(2, 0, {0s, 2s}, {.period = 20ms});
    rig.run_until(2200ms);
    CHECK(down.share_arrived({1800ms, 2s}) == 1);
    CHECK(rig.radio_times(1, "attached").size() == 1);
    return from_seconds(rig.radio_times(0, "attached").at(0));
  };
  const Duration attached = attachment({});
  // Back through the answer, the preamble, the system information and the search for a cell.
  for (const Duration earlier : std::vector<Duration>{0ms, 100us, 1ms, 3ms, 5ms, 20ms, 39ms, 100ms})
    attachment(attached - earlier);
}

TEST_CASE("more LTE devices than one cell holds all attach, and all return together") {
  constexpr DeviceId devices = 52;
  Rig rig{"lte", devices};
  std::vector<const Flow*> flows;
  for (DeviceId id = 0; id < devices; ++id) {
    rig.cut(id, {0s, 2400ms});
    flows.push_back(&rig.flow(id, devices, {3500ms, 3501ms}, {.period = 1s}));
  }
  rig.run_until(4s);
  for (DeviceId id = 0; id < devices; ++id) {
    CHECK(rig.radio_times(id, "attached").size() == 2);
    CHECK(flows[id]->share_arrived({0s, 4s}) == 1);
  }
}

}  // namespace
}  // namespace notspot::testing
