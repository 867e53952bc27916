#include "executors/virtual/core_claim.h"

#include <sched.h>

#include <catch2/catch.hpp>
#include <deque>
#include <set>

namespace notspot {
namespace {

// Other guests may run on this machine, and they can only make the claims less even.
TEST_CASE("claims spread over the cores, and end with their owners") {
  cpu_set_t allowed;
  REQUIRE(sched_getaffinity(0, sizeof allowed, &allowed) == 0);
  const auto cores = static_cast<std::size_t>(CPU_COUNT(&allowed));
  for (int round = 0; round < 20; ++round) {
    std::deque<CoreClaim> claims(8 * cores);
    std::set<int> used;
    for (const CoreClaim& claim : claims) {
      claim.pin();
      cpu_set_t pinned;
      sched_getaffinity(0, sizeof pinned, &pinned);
      used.insert(sched_getcpu());
      sched_setaffinity(0, sizeof allowed, &allowed);
      REQUIRE(CPU_COUNT(&pinned) == 1);
    }
    REQUIRE(used.size() == cores);
  }
}

}  // namespace
}  // namespace notspot
