#include "emulator/links/lte/core_network.h"

#include <ns3/ipv4-header.h>
#include <ns3/ipv4-l3-protocol.h>
#include <ns3/node.h>

namespace notspot {
namespace {

ns3::Ipv4Header header_of(const ns3::Packet& packet) {
  ns3::Ipv4Header header;
  packet.PeekHeader(header);
  return header;
}

}  // namespace

CoreNetwork::CoreNetwork() : helper_{ns3::CreateObject<ns3::PointToPointEpcHelper>()} {
  const ns3::Ptr<ns3::Node> node = helper_->GetPgwNode();
  packet_gateway_ = ns3::DynamicCast<ns3::EpcPgwApplication>(node->GetApplication(0));
  for (std::uint32_t i = 0; i < node->GetNDevices(); ++i) {
    const auto to_internet = ns3::DynamicCast<ns3::VirtualNetDevice>(node->GetDevice(i));
    if (!to_internet) continue;
    to_internet->SetReceiveCallback(ns3::NetDevice::ReceiveCallback{
        [this](const auto&, const ns3::Ptr<const ns3::Packet>& packet, const auto&...) {
          leave(packet);
          return true;
        }});
    to_internet->SetPromiscReceiveCallback({});
  }
}

void CoreNetwork::send_down(std::uint64_t imsi, const ns3::Ptr<ns3::Packet>& packet) const {
  packet_gateway_->SetUeAddress(imsi, header_of(*packet).GetDestination());
  packet_gateway_->RecvFromTunDevice(packet, {}, {}, ns3::Ipv4L3Protocol::PROT_NUMBER);
}

void CoreNetwork::expect(const ns3::Ptr<ns3::Packet>& packet, const Tunnel& tunnel) {
  const ns3::Ipv4Address source = header_of(*packet).GetSource();
  if (!source.IsAny()) tunnel_of_source_[source] = &tunnel;
}

void CoreNetwork::leave(const ns3::Ptr<const ns3::Packet>& packet) const {
  const auto found = tunnel_of_source_.find(header_of(*packet).GetSource());
  if (found != tunnel_of_source_.end()) found->second->arrive_at_gateway(packet->Copy());
}

}  // namespace notspot
