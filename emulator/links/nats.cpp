#include "emulator/links/nats.h"

#include <fmt/core.h>
#include <netinet/in.h>

#include <algorithm>

#include "emulator/links/backbone.h"
#include "emulator/programs/addresses.h"
#include "emulator/recorder.h"
#include "history/network_events.h"

namespace notspot {

Nats::Nats(const Scenario& scenario, Backbone& backbone, const EventSink& sink)
    : scenario_{scenario}, backbone_{backbone}, sink_{sink} {
  for (DeviceId id = 0; id < scenario.devices.size(); ++id)
    if (const auto& link = scenario.devices[id].link; link && link->nat) add(id);
}

void Nats::add(DeviceId device) {
  if (has(device)) return;
  if (nats_.empty()) backbone_.translate([this](const Arrival& arrival) { return admit(arrival); });
  NatTable fresh{scenario_.devices[device].link.value().nat, outer_address(device, 0),
                 [this, device](const NatTable::Key& flow, Duration quiet) {
                   note_expiry(device, flow, quiet);
                 }};
  NatTable& table = nats_.emplace(device, Nat{std::move(fresh)}).first->second.table;
  backbone_.divert(device, outer_addresses(device), [&table](IpPacket packet) {
    return table.inward(packet, steady_simulated_time()) ? std::optional{std::move(packet)}
                                                         : std::nullopt;
  });
}

std::size_t Nats::forget(DeviceId device) {
  return nats_.at(device).table.forget(steady_simulated_time());
}

std::uint32_t Nats::renumber(DeviceId device) {
  forget(device);
  Nat& nat = nats_.at(device);
  const std::uint32_t address = outer_address(device, ++nat.renumbered);
  nat.table.set_outer_address(address);
  return address;
}

bool Nats::admit(const Arrival& arrival) {
  const auto nat = nats_.find(arrival.device);
  if (nat == nats_.end()) return true;
  NatTable& table = nat->second.table;
  IpPacket packet = arrival.packet();
  if (arrival.direction == Direction::downlink)
    return table.admits(packet, steady_simulated_time());
  if (const auto flow = packet.flow()) nat->second.carried_tcp |= flow->protocol == IPPROTO_TCP;
  if (table.outward(packet, steady_simulated_time())) backbone_.pass_on(arrival.device, packet);
  return false;
}

void Nats::note_outlasted() const {
  for (const auto& [id, nat] : nats_) {
    const Device& device = scenario_.devices[id];
    const std::optional<NatSettings>& idle = device.link.value().nat;
    if (idle && simulated_now() > (nat.carried_tcp ? idle->tcp_idle : idle->udp_idle))
      Recorder{sink_, device.name}.record(events::nat_outlasted);
  }
}

void Nats::note_expiry(DeviceId device, const NatTable::Key& flow, Duration quiet) const {
  const char* protocol = flow.protocol == IPPROTO_TCP   ? "tcp"
                         : flow.protocol == IPPROTO_UDP ? "udp"
                                                        : "ping";
  Recorder{sink_, scenario_.devices[device].name}.record(
      events::nat_forgot,
      {Field::text("protocol", protocol), Field::integer("port", flow.inner.port),
       Field::text("remote", fmt::format("{}:{}", dotted(flow.remote.address), flow.remote.port)),
       Field::json("quiet", format_seconds(quiet))});
}

}  // namespace notspot
