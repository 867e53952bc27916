#include "emulator/programs/bridge.h"

#include <netinet/ip.h>
#include <ns3/ipv4-static-routing-helper.h>
#include <ns3/ipv4.h>
#include <ns3/mac48-address.h>
#include <ns3/virtual-net-device.h>

#include <cstring>

#include "emulator/clock.h"
#include "emulator/ip/portal.h"
#include "emulator/links/backbone.h"
#include "emulator/programs/addresses.h"

namespace notspot {
namespace {

constexpr std::uint16_t ipv4_protocol = 0x0800;

}  // namespace

Bridge::Bridge(Network& network, DeviceId device, Wire& wire)
    : network_{network},
      id_{device},
      access_{network.access(device)},
      gateway_{gateway_address(device)},
      wire_{wire},
      device_{ns3::CreateObject<ns3::VirtualNetDevice>()} {
  device_->SetAddress(ns3::Mac48Address::Allocate());
  device_->SetNeedsArp(false);
  device_->SetSendCallback(ns3::VirtualNetDevice::SendCallback{
      [this](const ns3::Ptr<ns3::Packet>& packet, const ns3::Address&, const ns3::Address&,
             std::uint16_t protocol) {
        if (protocol != ipv4_protocol) return false;
        if (access_.state != Access::State::gone) wire_.send(bytes_of(*packet));
        return true;
      }});
  const ns3::Ptr<ns3::Node> node = network.node(device);
  node->AddDevice(device_);

  const ns3::Ipv4Mask mask{"/30"};
  const auto ipv4 = node->GetObject<ns3::Ipv4>();
  interface_ = ipv4->AddInterface(device_);
  ipv4->AddAddress(interface_, {ns3::Ipv4Address{gateway_address(device)}, mask});
  ipv4->SetUp(interface_);
  network.route_to(device, ns3::Ipv4Address{subnet_address(device)}, mask);
}

Bridge::~Bridge() = default;

void Bridge::carry(const Gate& gate) {
  wire_.receive([&](PacketBytes bytes) { take(bytes, gate); });
}

void Bridge::take(PacketBytes bytes, const Gate& gate) {
  iphdr header{};
  if (bytes.size() < sizeof header || access_.state == Access::State::gone) return;
  std::memcpy(&header, bytes.data(), sizeof header);
  const std::uint32_t destination = ntohl(header.daddr);
  if (access_.state != Access::State::open && destination != gateway_) {
    if (const std::optional<IpPacket> packet = IpPacket::from(bytes)) answer_as_first_hop(*packet);
  } else if (gate(destination)) {
    device_->Receive(ns3::Create<ns3::Packet>(bytes.data(), bytes.size()), ipv4_protocol,
                     device_->GetBroadcast(), device_->GetAddress(), ns3::NetDevice::PACKET_HOST);
  }
}

void Bridge::answer_as_first_hop(const IpPacket& packet) {
  if (access_.state == Access::State::no_route) return;
  if (access_.overheard) access_.overheard(packet.bytes(), true);
  if (access_.stopped) access_.stopped();
  std::optional<IpPacket> answer;
  if (access_.state == Access::State::unreachable) answer = packet.host_unreachable(gateway_);
  if (access_.state == Access::State::portal) answer = answer_as_portal(packet, portal_address);
  if (!answer) return;
  ++access_.answered;
  schedule_at(simulated_now() + access_.round_trip, [this, reply = std::move(*answer)] {
    if (access_.overheard) access_.overheard(reply.bytes(), false);
    wire_.send(reply.bytes());
  });
}

void Bridge::follow_access(SandboxInterface& eth0) {
  const bool routed = access_.state != Access::State::no_route;
  wire_.set_carrier(routed);
  eth0.settle();
  if (!routed) return eth0.unconfigure();
  const std::uint32_t address = program_address(id_, access_.renumbered);
  if (address == eth0.address()) return;
  if (address - 1 != gateway_) move_gateway(address - 1);
  eth0.configure(address, gateway_);
}

// What is sent to the device's earlier addresses still comes here, and its kernel ignores it.
void Bridge::move_gateway(std::uint32_t address) {
  const auto ipv4 = network_.node(id_)->GetObject<ns3::Ipv4>();
  if (gateway_ == gateway_address(id_)) {
    const AddressBlock block = later_program_addresses(id_);
    const ns3::Ipv4Address first{block.first};
    const ns3::Ipv4Mask mask{block.mask()};
    network_.route_to(id_, first, mask);
    ns3::Ipv4StaticRoutingHelper{}.GetStaticRouting(ipv4)->AddNetworkRouteTo(first, mask,
                                                                             interface_);
  } else {
    ipv4->RemoveAddress(interface_, ns3::Ipv4Address{gateway_});
  }
  gateway_ = address;
  ipv4->AddAddress(interface_, {ns3::Ipv4Address{gateway_}, ns3::Ipv4Mask{"/30"}});
}

}  // namespace notspot
