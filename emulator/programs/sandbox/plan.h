// What a sandbox looks like from inside.
#pragma once

#include <array>
#include <cstdint>
#include <string>

namespace notspot {

// Both are in memory, so nothing is left of them however the sandbox ends.
inline constexpr const char* sandbox_working_directory = "/run/notspot/work";
inline constexpr const char* sandbox_temporary_directory = "/run/notspot/tmp";

// What covers /etc/hosts, from the working directory.
inline constexpr const char* sandbox_hosts_file = "../hosts";

// The only interface but for loopback.
inline constexpr const char* sandbox_near_end = "eth0";
inline constexpr std::array<unsigned char, 6> sandbox_hardware_address{0x02, 0, 0, 0, 0, 0x02};
// The other end of its veth pair.
inline constexpr const char* sandbox_far_end = "wire";

struct SandboxPlan {
  std::string hostname;
  std::string hosts;  // The text of /etc/hosts.
  // In host byte order. The two share a /30.
  std::uint32_t address = 0;
  std::uint32_t gateway = 0;
  double speed = 1;      // The kernel's TCP timers are scaled by it.
  std::string resolver;  // The address of one to ask for other names, or empty.
};

}  // namespace notspot
