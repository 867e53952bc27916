// The names and addresses by which programs find the devices.
#pragma once

#include <cstdint>
#include <string>

#include "emulator/ip/ip_packet.h"
#include "model/scenario.h"

namespace notspot {

// In host byte order. Each device has a /30 in 10.128.0.0/9, with its ns-3 node as the gateway.
std::uint32_t subnet_address(DeviceId device);
inline std::uint32_t gateway_address(DeviceId device) { return subnet_address(device) + 1; }
inline std::uint32_t program_address(DeviceId device) { return subnet_address(device) + 2; }

// After `return: new-address` has moved the device so often. The addresses come round again.
std::uint32_t program_address(DeviceId device, std::size_t renumbered);
AddressBlock later_program_addresses(DeviceId device);

// Of the NAT on a device's link, in 198.18.0.0/15.
std::uint32_t outer_address(DeviceId device, std::size_t renumbered);
AddressBlock outer_addresses(DeviceId device);

inline constexpr std::uint32_t resolver_address = 0xC000'0235;  // 192.0.2.53
inline constexpr std::uint32_t portal_address = 0xC000'0250;    // 192.0.2.80

// Or to a NAT, or to the resolver.
bool belongs_to_a_device(const Scenario& scenario, std::uint32_t address);
std::string dotted(std::uint32_t address);

// The text of /etc/hosts, as every device begins with it under `names: hosts`.
std::string hosts_file(const Scenario& scenario);

}  // namespace notspot
