#include "emulator/programs/addresses.h"

#include <fmt/core.h>

namespace notspot {

std::uint32_t subnet_address(DeviceId device) {
  return 0x0A80'0000 + 4 * static_cast<std::uint32_t>(device);
}

// Both kinds of block leave room for 2,048 devices.
AddressBlock later_program_addresses(DeviceId device) {
  return {0x0AC0'0000 + (static_cast<std::uint32_t>(device) << 11), 11};
}

AddressBlock outer_addresses(DeviceId device) {
  return {0xC612'0000 + (static_cast<std::uint32_t>(device) << 6), 6};
}

std::uint32_t program_address(DeviceId device, std::size_t renumbered) {
  if (renumbered == 0) return program_address(device);
  const AddressBlock block = later_program_addresses(device);
  return block.first + (static_cast<std::uint32_t>(4 * (renumbered - 1) + 2) & ~block.mask());
}

std::uint32_t outer_address(DeviceId device, std::size_t renumbered) {
  const AddressBlock block = outer_addresses(device);
  return block.first + 1 + static_cast<std::uint32_t>(renumbered % (~block.mask() - 1));
}

bool belongs_to_a_device(const Scenario& scenario, std::uint32_t address) {
  const DeviceId beyond = scenario.devices.size();
  const auto within = [address](std::uint32_t first, std::uint32_t end) {
    return address >= first && address < end;
  };
  // The built-in software has the addresses of ns-3's nodes.
  return within(scenario.app.real_broker ? 0x0A00'0000 : subnet_address(0),
                subnet_address(beyond)) ||
         within(later_program_addresses(0).first, later_program_addresses(beyond).first) ||
         within(outer_addresses(0).first, outer_addresses(beyond).first) ||
         (address == resolver_address && scenario.programs.names.dns);
}

std::string dotted(std::uint32_t address) {
  return fmt::format("{}.{}.{}.{}", address >> 24, address >> 16 & 255, address >> 8 & 255,
                     address & 255);
}

std::string hosts_file(const Scenario& scenario) {
  std::string text = "127.0.0.1 localhost\n::1 localhost\n";
  for (DeviceId id = 0; id < scenario.devices.size(); ++id) {
    const Device& device = scenario.devices[id];
    const auto add = [&](const std::string& name) {
      text += fmt::format("{} {}\n", dotted(program_address(id)), name);
    };
    if (device.name.find_first_of(" #") == std::string::npos) add(device.name);
    for (const std::string& name : device.deployment.hostnames) add(name);
  }
  return text;
}

}  // namespace notspot
