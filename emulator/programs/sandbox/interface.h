// The address and the route of a sandbox's eth0.
#pragma once

#include <cstdint>

#include "base/system/descriptor.h"

namespace notspot {

// Speaks for the network namespace in which it was opened, whoever holds it later.
Descriptor open_routing_socket();

class SandboxInterface {
 public:
  // The kernel's TCP timers are scaled by `speed`. `address` is the one that eth0 has now, or 0.
  SandboxInterface(Descriptor routing_socket, double speed, std::uint32_t address = 0);

  std::uint32_t address() const { return address_; }
  // In place of those that it had. In host byte order; the two share a /30.
  void configure(std::uint32_t address, std::uint32_t gateway);
  void unconfigure();
  // Has the kernel act on a change of the carrier, which it may else put off for a second.
  void settle();

 private:
  void change_address(std::uint16_t type) const;
  void change_default_route(std::uint16_t type, std::uint32_t gateway) const;

  Descriptor socket_;
  double speed_;
  std::uint32_t address_;
};

}  // namespace notspot
