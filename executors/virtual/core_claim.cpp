#include "executors/virtual/core_claim.h"

#include <fmt/core.h>
#include <sched.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <algorithm>
#include <cstddef>

namespace notspot {
namespace {

constexpr int most_guests_on_a_core = 64;

// An abstract socket's name can be held only once. Nothing listens on it.
bool take_seat(const Descriptor& socket, int core, int seat) {
  const std::string name = fmt::format("notspot-guest-{}-on-core-{}", seat, core);
  sockaddr_un address{.sun_family = AF_UNIX};
  name.copy(&address.sun_path[1], name.size());
  const auto size = static_cast<socklen_t>(offsetof(sockaddr_un, sun_path) + 1 + name.size());
  return bind(socket.get(), reinterpret_cast<const sockaddr*>(&address), size) == 0;
}

}  // namespace

CoreClaim::CoreClaim() : name_{socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0)} {
  cpu_set_t allowed;
  if (!name_ || sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  // The scheduler has already put us where there is room.
  const int first = std::max(sched_getcpu(), 0);
  for (int seat = 0; seat < most_guests_on_a_core; ++seat) {
    for (int step = 0; step < CPU_SETSIZE; ++step) {
      const int core = (first + step) % CPU_SETSIZE;
      if (!CPU_ISSET(core, &allowed) || !take_seat(name_, core, seat)) continue;
      core_ = core;
      return;
    }
  }
}

void CoreClaim::pin() const {
  if (core_ < 0) return;
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(core_, &only);
  sched_setaffinity(0, sizeof only, &only);
}

}  // namespace notspot
