#include "emulator/programs/bridge.h"

#include <netinet/ip.h>
#include <ns3/ipv4.h>
#include <ns3/mac48-address.h>
#include <ns3/virtual-net-device.h>

#include <cstring>

#include "emulator/programs/addresses.h"

namespace notspot {
namespace {

constexpr std::uint16_t ipv4_protocol = 0x0800;

bool deliver(Wire* wire, ns3::Ptr<ns3::Packet> packet,  // NOLINT(performance-*): ns-3's signature.
             const ns3::Address& /*from*/, const ns3::Address& /*to*/, std::uint16_t protocol) {
  if (protocol != ipv4_protocol) return false;
  std::vector<std::uint8_t> bytes(packet->GetSize());
  packet->CopyData(bytes.data(), bytes.size());
  wire->send(bytes);
  return true;
}

}  // namespace

Bridge::Bridge(Network& network, DeviceId device, Wire& wire)
    : wire_{wire}, device_{ns3::CreateObject<ns3::VirtualNetDevice>()} {
  device_->SetAddress(ns3::Mac48Address::Allocate());
  device_->SetNeedsArp(false);
  device_->SetSendCallback(ns3::MakeBoundCallback(&deliver, &wire));
  const ns3::Ptr<ns3::Node> node = network.node(device);
  node->AddDevice(device_);

  const ns3::Ipv4Mask mask{"/30"};
  const auto ipv4 = node->GetObject<ns3::Ipv4>();
  const std::uint32_t interface = ipv4->AddInterface(device_);
  ipv4->AddAddress(interface, {ns3::Ipv4Address{gateway_address(device)}, mask});
  ipv4->SetUp(interface);
  network.route_to(device, ns3::Ipv4Address{subnet_address(device)}, mask);
}

Bridge::~Bridge() = default;

void Bridge::carry(const Gate& gate) {
  wire_.receive([&](PacketBytes bytes) {
    iphdr header{};
    if (bytes.size() < sizeof header) return;
    std::memcpy(&header, bytes.data(), sizeof header);
    if (!gate(ntohl(header.daddr))) return;
    device_->Receive(ns3::Create<ns3::Packet>(bytes.data(), bytes.size()), ipv4_protocol,
                     device_->GetBroadcast(), device_->GetAddress(), ns3::NetDevice::PACKET_HOST);
  });
}

}  // namespace notspot
