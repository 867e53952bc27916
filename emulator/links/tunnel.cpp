#include "emulator/links/tunnel.h"

#include <ns3/ipv4-l3-protocol.h>
#include <ns3/mac48-address.h>
#include <ns3/node.h>

namespace notspot {
namespace {

// Only bytes cross the air. ns-3's tags would follow a packet onto the next radio, and confuse it.
ns3::Ptr<ns3::Packet> untagged(const ns3::Ptr<ns3::Packet>& packet) {
  const ns3::Ptr<ns3::Packet> copy = packet->Copy();
  copy->RemoveAllPacketTags();
  copy->RemoveAllByteTags();
  return copy;
}

ns3::Ptr<ns3::VirtualNetDevice> add_tunnel_end(const ns3::Ptr<ns3::Node>& node,
                                               Tunnel::Carry carry) {
  const auto end = ns3::CreateObject<ns3::VirtualNetDevice>();
  end->SetAddress(ns3::Mac48Address::Allocate());
  end->SetNeedsArp(false);
  end->SetSendCallback(ns3::VirtualNetDevice::SendCallback{
      [carry = std::move(carry)](const ns3::Ptr<ns3::Packet>& packet, const ns3::Address&,
                                 const ns3::Address&, std::uint16_t) {
        carry(untagged(packet));
        return true;
      }});
  node->AddDevice(end);
  return end;
}

void leave_tunnel(ns3::VirtualNetDevice& end, const ns3::Ptr<ns3::Packet>& packet) {
  end.Receive(untagged(packet), ns3::Ipv4L3Protocol::PROT_NUMBER, end.GetBroadcast(),
              end.GetAddress(), ns3::NetDevice::PACKET_HOST);
}

}  // namespace

Tunnel::Tunnel(Backbone& backbone, const Hop& wire, DeviceId device, Carry down, Carry up)
    : gateway_end_{add_tunnel_end(wire.far.device->GetNode(), std::move(down))},
      device_end_{add_tunnel_end(backbone.node(device), std::move(up))} {
  constexpr int host_bits = 2;
  const ns3::Ipv4Address first = backbone.add_subnet(host_bits);
  const Hop air{Backbone::add_port(gateway_end_, first, host_bits),
                Backbone::add_port(device_end_, ns3::Ipv4Address{first.Get() + 1}, host_bits)};
  backbone.connect(device, {wire, air});
}

void Tunnel::arrive_at_device(const ns3::Ptr<ns3::Packet>& packet) const {
  leave_tunnel(*device_end_, packet);
}

void Tunnel::arrive_at_gateway(const ns3::Ptr<ns3::Packet>& packet) const {
  leave_tunnel(*gateway_end_, packet);
}

}  // namespace notspot
