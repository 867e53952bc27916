#include <catch2/catch.hpp>

#include "tests/emulator/links/rig.h"

namespace notspot::testing {
namespace {

using namespace std::chrono_literals;

TEST_CASE("an 802.15.4 node with nothing to send still misses its router, and finds it again") {
  Rig rig{"lr-wpan"};
  rig.cut(0, {10s, 70s});
  rig.run_until(80s);
  // The first poll comes within 5 s, and two more follow a second apart.
  const std::vector<double> lost = rig.radio_times(0, "lost");
  REQUIRE(lost.size() == 1);
  CHECK(lost[0] - 10 == Approx(4.6).margin(2.6));
  const std::vector<double> attached = rig.radio_times(0, "attached");
  REQUIRE(attached.size() == 2);
  CHECK(attached[0] == 0);
  CHECK(attached[1] - 70 == Approx(2.55).margin(2.55));
}

TEST_CASE("802.15.4 carries what its 250 kbit/s can, and queues about a second") {
  Rig rig{"lr-wpan"};
  const Flow& up = rig.flow(0, 1, {0s, 11s}, {2ms, 60, 60});
  rig.run_until(11s);
  // A frame has 6 bytes of PHY, 11 of MAC, 3 of IPv6, 28 of IPv4 and UDP, and the 60: 3.456 ms.
  // Around it: a mean backoff of 2.4, a look at the channel of 0.128, two turns of 0.192, an
  // acknowledgement of 0.352 and a gap of 0.64 ms.
  CHECK(up.arrivals_within({1s, 11s}) == Approx(10'000 / 7.36).epsilon(0.02));
  Duration slowest{};
  for (const Datagram& datagram : up.datagrams)
    if (!datagram.arrivals.empty())
      slowest = std::max(slowest, datagram.arrivals[0] - datagram.sent);
  CHECK(slowest < 1200ms);
}

TEST_CASE("an 802.15.4 node that floods the channel does not shut another out") {
  Rig rig{"lr-wpan", 2};
  rig.flow(0, 2, {0s, 10s}, {20ms, 1000, 1000});
  const Flow& modest = rig.flow(1, 2, {0s, 10s}, {.period = 100ms});
  rig.run_until(11s);
  CHECK(modest.share_arrived({0s, 10s}) == 1);
}

TEST_CASE("an 802.15.4 frame whose acknowledgement is lost arrives once") {
  Rig rig{"lr-wpan"};
  const Flow& up = rig.flow(0, 1, {0s, 10s}, {.period = 100ms});
  // A cut of 2 ms moves through each exchange in steps of 80 us.
  for (int n = 0; n < 100; ++n) rig.cut(0, {n * 100'080us, n * 100'080us + 2ms});
  rig.run_until(11s);
  CHECK(up.share_arrived({0s, 10s}) == 1);
  CHECK(up.duplicates() == 0);
}

}  // namespace
}  // namespace notspot::testing
