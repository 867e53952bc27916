#include "history/link_log.h"

#include <catch2/catch.hpp>
#include <random>

namespace notspot::testing {
namespace {

TEST_CASE("the link log agrees with counting tick by tick") {
  constexpr int ticks = 40;
  std::mt19937 random{1};
  for (int round = 0; round < 200; ++round) {
    const int patience = 1 + static_cast<int>(random() % 8);
    std::vector<bool> down(ticks + patience);
    std::vector<Outage> outages;
    for (int t = static_cast<int>(random() % 4); t < ticks - 5;) {
      const int end = t + 1 + static_cast<int>(random() % 4);
      outages.push_back({.begin = Duration{t}, .end = Duration{end}, .restored = 0});
      std::fill(down.begin() + t, down.begin() + end, true);
      t = end + 1 + static_cast<int>(random() % 9);
    }
    const LinkLog link{outages, Duration{patience}};
    for (int from = 0; from < ticks; ++from) {
      int deadline = from;
      for (int up_for = 0; up_for < patience; ++deadline) up_for = down[deadline] ? 0 : up_for + 1;
      const auto connected = std::count(down.begin() + from, down.begin() + from + patience, false);
      const Duration to{from + patience};
      INFO("round " << round << ", from " << from);
      REQUIRE((link.delivery_deadline(Duration{from}) == Duration{deadline}));
      REQUIRE(link.connected_time(Duration{from}, to).count() == connected);
      REQUIRE(link.up_between(Duration{from}, to) == (connected == patience));
    }
  }
}

}  // namespace
}  // namespace notspot::testing
