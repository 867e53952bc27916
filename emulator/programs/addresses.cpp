#include "emulator/programs/addresses.h"

#include <fmt/core.h>

namespace notspot {

std::uint32_t subnet_address(DeviceId device) {
  return 0x0A80'0000 + 4 * static_cast<std::uint32_t>(device);
}

bool belongs_to_a_device(const Scenario& scenario, std::uint32_t address) {
  // The built-in software has the addresses of ns-3's nodes.
  const std::uint32_t first = scenario.app.real_broker ? 0x0A00'0000 : subnet_address(0);
  return address >= first && address < subnet_address(scenario.devices.size());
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
