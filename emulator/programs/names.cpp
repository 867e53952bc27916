#include "emulator/programs/names.h"

#include <fmt/core.h>

#include "emulator/ip/dns.h"
#include "emulator/links/backbone.h"
#include "emulator/programs/addresses.h"

namespace notspot {

NameService::NameService(Network& network) : network_{network} {
  const Scenario& scenario = network.scenario();
  const auto add = [this](const std::string& name, DeviceId device) {
    by_name_.emplace(canonical_name(name), records_.size());
    records_.push_back({name, device});
  };
  for (DeviceId id = 0; id < scenario.devices.size(); ++id) {
    add(scenario.devices[id].name, id);
    for (const std::string& name : scenario.devices[id].deployment.hostnames) add(name, id);
  }
  if (!scenario.programs.names.dns) return;
  const AddressOfName look_up = [this](const std::string& name) -> std::optional<std::uint32_t> {
    const auto found = by_name_.find(name);
    if (found == by_name_.end()) return std::nullopt;
    return address_of(records_[found->second].to);
  };
  network.backbone().divert(
      network.hub(), {resolver_address, 0}, [look_up, &scenario](const IpPacket& packet) {
        // No answer is too long for UDP, so TCP is refused.
        if (const auto segment = packet.tcp(); segment && segment->opens())
          return std::optional{
              packet.tcp_reply({0, segment->next(), TcpSegment::rst | TcpSegment::ack})};
        return answer_look_up(packet, look_up, scenario.programs.names.time_to_live);
      });
}

void NameService::move(const MovedName& moved) {
  for (MovedName& record : records_)
    if (record.name == moved.name) record.to = moved.to;
}

std::string NameService::hosts_file_of(DeviceId device) const {
  const bool only_own = network_.scenario().programs.names.dns;
  std::string text = "127.0.0.1 localhost\n::1 localhost\n";
  // Each line keeps its place, so a program that reads the file as it changes finds every name.
  for (const auto& [name, to] : records_)
    if ((!only_own || to == device) && name.find_first_of(" #") == std::string::npos)
      text += fmt::format("{:15} {}\n", dotted(address_of(to)), name);
  return text;
}

std::uint32_t NameService::address_of(DeviceId device) const {
  return program_address(device, network_.access(device).renumbered);
}

}  // namespace notspot
