#include "emulator/links/wifi_roaming.h"

#include <ns3/boolean.h>
#include <ns3/node.h>
#include <ns3/simulator.h>
#include <ns3/wifi-mac.h>
#include "emulator/links/trace_source.h"

namespace notspot {
namespace {

ns3::Ptr<ns3::WifiMac> wifi_mac_of(const ns3::Ptr<ns3::NetDevice>& radio) {
  return ns3::DynamicCast<ns3::WifiNetDevice>(radio)->GetMac();
}

// Beacons that happened to overlap would do so for ever, and hide both access points.
void beacon_in_turn(const ns3::Ptr<ns3::WifiMac>& mac, std::size_t turn, std::size_t count) {
  constexpr std::size_t beacon_interval_us = 102'400;
  mac->SetAttribute("BeaconGeneration", ns3::BooleanValue{false});
  ns3::Simulator::Schedule(ns3::MicroSeconds(1000 + beacon_interval_us * turn / count), [mac] {
    mac->SetAttribute("BeaconGeneration", ns3::BooleanValue{true});
  });
}

// ns-3's tags would follow a packet from one radio onto the next.
ns3::Ptr<ns3::Packet> off_the_air(const ns3::Packet& packet) {
  const ns3::Ptr<ns3::Packet> copy = packet.Copy();
  copy->RemoveAllPacketTags();
  return copy;
}

}  // namespace

void WifiRoaming::add_access_point(const ns3::Ptr<ns3::NetDevice>& radio, std::string name,
                                   std::size_t count) {
  beacon_in_turn(wifi_mac_of(radio), access_points_.size(), count);
  access_points_[wifi_mac_of(radio)->GetAddress()] = {radio, std::move(name)};
  radio->SetPromiscReceiveCallback(ns3::NetDevice::PromiscReceiveCallback{
      [this](const ns3::Ptr<ns3::NetDevice>&, const ns3::Ptr<const ns3::Packet>& packet,
             std::uint16_t protocol, const ns3::Address& from, const ns3::Address& to,
             ns3::NetDevice::PacketType) {
        const auto client = clients_.find(ns3::Mac48Address::ConvertFrom(from));
        return client != clients_.end() &&
               client->second.port->Receive(off_the_air(*packet), protocol, from, to,
                                            ns3::NetDevice::PACKET_HOST);
      }});
}

void WifiRoaming::connect(DeviceId device, const Link& link,
                          const ns3::Ptr<ns3::NetDevice>& radio) {
  Client& client = clients_[wifi_mac_of(radio)->GetAddress()];
  connect_trace(*wifi_mac_of(radio), "Assoc",
                ns3::Callback<void, ns3::Mac48Address>{[this, &client](ns3::Mac48Address chosen) {
                  client.serving = access_points_.at(chosen).radio;
                }});
  client.port = ns3::CreateObject<ns3::VirtualNetDevice>();
  client.port->SetAddress(ns3::Mac48Address::Allocate());
  client.port->SetNeedsArp(true);
  client.port->SetIsPointToPoint(false);
  client.port->SetSendCallback(ns3::VirtualNetDevice::SendCallback{
      [&client](const ns3::Ptr<ns3::Packet>& packet, const ns3::Address& from,
                const ns3::Address& to, std::uint16_t protocol) {
        return client.serving && client.serving->SendFrom(packet, from, to, protocol);
      }});

  constexpr int host_bits = 2;
  const Hop wire = wire_for(link);
  wire.far.device->GetNode()->AddDevice(client.port);
  const ns3::Ipv4Address first = backbone_.add_subnet(host_bits);
  backbone_.connect(device,
                    {wire,
                     {Backbone::add_port(client.port, first, host_bits),
                      Backbone::add_port(radio, ns3::Ipv4Address{first.Get() + 1}, host_bits)}});
}

std::string WifiRoaming::name_of(ns3::Mac48Address access_point) const {
  const auto found = access_points_.find(access_point);
  return found == access_points_.end() ? "" : found->second.name;
}

Hop WifiRoaming::wire_for(const Link& link) {
  for (const auto& [other, wire] : wires_)
    if (other.rate == link.rate && other.delay == link.delay) return wire;
  return wires_.emplace_back(link, backbone_.add_wire(backbone_.add_node({}), link)).second;
}

}  // namespace notspot
