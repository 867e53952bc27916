// The names and addresses by which programs find the devices.
#pragma once

#include <cstdint>
#include <string>

#include "model/scenario.h"

namespace notspot {

// In host byte order. Each device has a /30 in 10.128.0.0/9, with its ns-3 node as the gateway.
std::uint32_t subnet_address(DeviceId device);
inline std::uint32_t gateway_address(DeviceId device) { return subnet_address(device) + 1; }
inline std::uint32_t program_address(DeviceId device) { return subnet_address(device) + 2; }

bool belongs_to_a_device(const Scenario& scenario, std::uint32_t address);
std::string dotted(std::uint32_t address);

// The text of /etc/hosts, which is the same on every device.
std::string hosts_file(const Scenario& scenario);

}  // namespace notspot
