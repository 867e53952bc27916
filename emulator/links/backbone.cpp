#include "emulator/links/backbone.h"

#include <fmt/core.h>
#include <ns3/constant-velocity-mobility-model.h>
#include <ns3/internet-stack-helper.h>
#include <ns3/ipv4-l3-protocol.h>
#include <ns3/ipv4-static-routing-helper.h>
#include <ns3/ipv4-static-routing.h>
#include <ns3/node.h>
#include <ns3/point-to-point-helper.h>
#include <ns3/point-to-point-net-device.h>
#include <ns3/string.h>
#include <ns3/virtual-net-device.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "emulator/links/routing.h"
#include "emulator/links/trace_source.h"

namespace notspot {
namespace {

constexpr std::uint32_t hub_address = 0x0a000001;   // 10.0.0.1
constexpr std::uint32_t first_subnet = 0x0a010000;  // 10.1.0.0

constexpr std::size_t wires_per_front = 16;

ns3::Ptr<ns3::Ipv4> ipv4_of(const Port& port) {
  return port.device->GetNode()->GetObject<ns3::Ipv4>();
}

ns3::Ptr<ns3::Ipv4StaticRouting> routing_of(const Port& port) {
  return ns3::Ipv4StaticRoutingHelper{}.GetStaticRouting(ipv4_of(port));
}

}  // namespace

std::vector<std::uint8_t> bytes_of(const ns3::Packet& packet) {
  std::vector<std::uint8_t> bytes(packet.GetSize());
  packet.CopyData(bytes.data(), packet.GetSize());
  return bytes;
}

IpPacket Arrival::packet() const {
  const ns3::Ptr<ns3::Packet> whole = payload.Copy();
  whole->AddHeader(header);
  return IpPacket::from(bytes_of(*whole)).value();
}

Backbone::Backbone(const Scenario& scenario, std::optional<std::filesystem::path> capture_folder,
                   Seed seed)
    : scenario_{scenario},
      capture_folder_{std::move(capture_folder)},
      seed_{seed},
      ways_(scenario.devices.size()),
      front_of_(scenario.devices.size()),
      captures_(scenario.devices.size()),
      next_address_{first_subnet} {
  while (scenario.devices.at(hub_).link) ++hub_;
  for (const Device& device : scenario.devices)
    nodes_.push_back(add_node(device.at.value_or(Position{})));
  add_front(node(hub_));
}

// A front has a port on many wires. An address on its loopback names it apart from them all.
void Backbone::add_front(const ns3::Ptr<ns3::Node>& node) {
  node->GetObject<ns3::Ipv4>()->AddAddress(
      0, {ns3::Ipv4Address{hub_address}, ns3::Ipv4Mask::GetOnes()});
  if (!fronts_.empty()) {
    const Link instant{.rate = {100'000'000'000}, .delay = {}};
    const Hop& trunk = trunks_[node->GetId()] = join(fronts_.front(), node, instant);
    routing_of(trunk.far)->SetDefaultRoute(trunk.near.address, trunk.far.interface);
  }
  fronts_.push_back(node);
}

Backbone::~Backbone() = default;

ns3::Ptr<ns3::Node> Backbone::node(DeviceId device) const { return nodes_.at(device); }

ns3::Ipv4Address Backbone::address(DeviceId device) const {
  return device == hub_ ? ns3::Ipv4Address{hub_address} : ways_.at(device).back().far.address;
}

ns3::Ptr<ns3::Node> Backbone::add_node(const Position& at) {
  const auto node = ns3::CreateObject<ns3::Node>();
  const auto mobility = ns3::CreateObject<ns3::ConstantVelocityMobilityModel>();
  mobility->SetPosition({at.x, at.y, at.z});
  node->AggregateObject(mobility);

  ns3::InternetStackHelper stack;
  stack.SetIpv6StackInstall(false);
  // An application may change its node's routes in ways that would go unnoticed.
  stack.SetRoutingHelper(*make_routing([this](const auto&... packet) { return admits(packet...); },
                                       {.remembers = !has_applications(scenario_)}));
  stack.Install(node);
  assign_streams([&](std::int64_t first) { return stack.AssignStreams(node, first); });
  return node;
}

ns3::Ipv4Address Backbone::add_subnet(int host_bits) {
  const std::uint32_t size = 1U << host_bits;
  const std::uint32_t subnet = (next_address_ + size - 1) / size * size;
  next_address_ = subnet + size;
  return ns3::Ipv4Address{subnet + 1};
}

Port Backbone::add_port(const ns3::Ptr<ns3::NetDevice>& device, ns3::Ipv4Address address,
                        int host_bits) {
  Port port{.device = device, .address = address};
  const ns3::Ptr<ns3::Ipv4> ipv4 = ipv4_of(port);
  port.interface = ipv4->AddInterface(device);
  ipv4->AddAddress(port.interface, {address, ns3::Ipv4Mask{~0U << host_bits}});
  ipv4->SetUp(port.interface);
  return port;
}

Hop Backbone::add_wire(const ns3::Ptr<ns3::Node>& node, const Link& link) {
  // An application lives on one node, and so must get all of the hub's traffic there.
  if (wires_++ == fronts_.size() * wires_per_front && !has_applications(scenario_))
    add_front(add_node({}));
  Hop hop = join(fronts_.back(), node, link);
  capture_wire(hub_, hop.near);
  return hop;
}

Hop Backbone::join(const ns3::Ptr<ns3::Node>& near, const ns3::Ptr<ns3::Node>& far,
                   const Link& link) {
  constexpr int host_bits = 2;
  ns3::PointToPointHelper wire;
  wire.SetDeviceAttribute("DataRate", ns3::DataRateValue{ns3::DataRate{link.rate.bits_per_second}});
  wire.SetChannelAttribute("Delay", ns3::TimeValue{ns3::MicroSeconds(link.delay.count())});
  wire.SetQueue("ns3::DropTailQueue", "MaxSize", ns3::StringValue{"1000p"});
  const ns3::NetDeviceContainer ends = wire.Install(near, far);
  const ns3::Ipv4Address first = add_subnet(host_bits);
  return {add_port(ends.Get(0), first, host_bits),
          add_port(ends.Get(1), ns3::Ipv4Address{first.Get() + 1}, host_bits)};
}

void Backbone::connect(DeviceId device, std::vector<Hop> hops) {
  for (const Hop& hop : hops)
    routing_of(hop.far)->SetDefaultRoute(hop.near.address, hop.far.interface);
  if (ns3::DynamicCast<ns3::PointToPointNetDevice>(hops.back().far.device))
    capture_wire(device, hops.back().far);
  front_of_[device] = hops.front().near.device->GetNode();
  if (const auto trunk = trunks_.find(front_of_[device]->GetId()); trunk != trunks_.end())
    hops.insert(hops.begin(), trunk->second);
  ways_.at(device) = std::move(hops);
  route_to(device, address(device), ns3::Ipv4Mask::GetOnes());
}

void Backbone::route_to(DeviceId device, ns3::Ipv4Address subnet, ns3::Ipv4Mask mask) {
  subnets_[subnet.Get()] = {subnet.Get() | ~mask.Get(), device};
  for (const Hop& hop : ways_.at(device))
    if (hop.far.address != subnet)
      routing_of(hop.near)->AddNetworkRouteTo(subnet, mask, hop.far.address, hop.near.interface);
}

std::optional<DeviceId> Backbone::owner_of(ns3::Ipv4Address address) const {
  const auto next = subnets_.upper_bound(address.Get());
  if (next == subnets_.begin() || std::prev(next)->second.last < address.Get()) return std::nullopt;
  return std::prev(next)->second.device;
}

bool Backbone::admits(const ns3::Ipv4Header& header, const ns3::Packet& payload,
                      const ns3::NetDevice& port) const {
  if (!watches_ && !admits_ && !translates_ && !meter_) return true;
  const std::optional<DeviceId> from = owner_of(header.GetSource());
  const std::optional<DeviceId> to = owner_of(header.GetDestination());
  const auto siding = sidings_.find(port.GetNode()->GetId());
  if (from == to || (siding != sidings_.end() && PeekPointer(siding->second.device) == &port))
    return true;
  const auto passes = [this](const Arrival& arrival) {
    if ((watches_ && !watches_(arrival)) || (admits_ && !admits_(arrival))) return false;
    if (meter_) meter_(arrival, true);
    return !translates_ || translates_(arrival);
  };
  if (from && front_of_[*from] == port.GetNode())
    return passes({*from, Direction::uplink, header, payload, port});
  if (to && *to != hub_ && nodes_[*to] == port.GetNode())
    return passes({*to, Direction::downlink, header, payload, port});
  return true;
}

void Backbone::meter(Meter meter) {
  meter_ = std::move(meter);
  const ns3::Callback<void, ns3::Ptr<const ns3::Packet>, ns3::Ptr<ns3::Ipv4>, std::uint32_t> sent{
      [this](const auto& packet, const auto& ipv4, std::uint32_t interface) {
        note_departure(*packet, *ipv4->GetNetDevice(interface));
      }};
  std::vector<ns3::Ptr<ns3::Node>> ends = nodes_;
  ends.insert(ends.end(), fronts_.begin() + 1, fronts_.end());
  for (const ns3::Ptr<ns3::Node>& end : ends)
    connect_trace(*end->GetObject<ns3::Ipv4L3Protocol>(), "Tx", sent);
}

void Backbone::note_departure(const ns3::Packet& packet, const ns3::NetDevice& port) const {
  const ns3::Ptr<ns3::Packet> payload = packet.Copy();
  ns3::Ipv4Header header;
  payload->RemoveHeader(header);
  const std::optional<DeviceId> from = owner_of(header.GetSource());
  const std::optional<DeviceId> to = owner_of(header.GetDestination());
  if (from == to) return;
  if (from && *from != hub_ && ns3::PeekPointer(ways_[*from].back().far.device) == &port)
    meter_({*from, Direction::uplink, header, *payload, port}, false);
  const auto leaves_by = [&](const Hop& hop) { return ns3::PeekPointer(hop.near.device) == &port; };
  if (to && front_of_[*to] == port.GetNode() && std::ranges::any_of(ways_[*to], leaves_by))
    meter_({*to, Direction::downlink, header, *payload, port}, false);
}

void Backbone::divert(DeviceId device, AddressBlock block, Answer answer) {
  diversions_[block.first] = {device, std::move(answer)};
  const Port& siding = siding_of(device);
  const ns3::Ipv4Address first{block.first};
  const ns3::Ipv4Mask mask{block.mask()};
  routing_of(siding)->AddNetworkRouteTo(first, mask, siding.interface);
  if (const auto trunk = trunks_.find(siding.device->GetNode()->GetId()); trunk != trunks_.end()) {
    const auto& [near, far] = trunk->second;
    routing_of(near)->AddNetworkRouteTo(first, mask, far.address, near.interface);
  }
}

void Backbone::pass_on(DeviceId device, const IpPacket& packet) {
  const auto siding = ns3::StaticCast<ns3::VirtualNetDevice>(siding_of(device).device);
  siding->Receive(ns3::Create<ns3::Packet>(packet.bytes().data(), packet.bytes().size()),
                  ns3::Ipv4L3Protocol::PROT_NUMBER, siding->GetBroadcast(), siding->GetAddress(),
                  ns3::NetDevice::PACKET_HOST);
}

const Port& Backbone::siding_of(DeviceId device) {
  const ns3::Ptr<ns3::Node> front = device == hub_ ? node(hub_) : front_of_.at(device);
  Port& port = sidings_[front->GetId()];
  if (port.device) return port;
  const auto siding = ns3::CreateObject<ns3::VirtualNetDevice>();
  siding->SetAddress(ns3::Mac48Address::Allocate());
  siding->SetNeedsArp(false);
  siding->SetSendCallback(ns3::VirtualNetDevice::SendCallback{
      [this](const ns3::Ptr<ns3::Packet>& packet, const auto&...) {
        take_diverted(*packet);
        return true;
      }});
  front->AddDevice(siding);
  constexpr int host_bits = 2;
  return port = add_port(siding, add_subnet(host_bits), host_bits);
}

void Backbone::take_diverted(const ns3::Packet& packet) {
  IpPacket diverted = IpPacket::from(bytes_of(packet)).value();
  const auto next = diversions_.upper_bound(diverted.address(PacketEnd::destination));
  if (next == diversions_.begin()) return;
  const auto& [device, answer] = std::prev(next)->second;
  if (const std::optional<IpPacket> onward = answer(std::move(diverted))) pass_on(device, *onward);
}

std::filesystem::path Backbone::capture_file(DeviceId device) const {
  const std::string& name = scenario_.devices[device].name;
  const bool plain =
      name.size() <= 64 && name[0] != '-' && std::all_of(name.begin(), name.end(), [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               c == '-' || c == '_';
      });
  return capture_folder_.value_or("") /
         (plain ? name + ".pcap" : fmt::format("device.{}.pcap", device + 1));
}

ns3::Ptr<ns3::PcapFileWrapper> Backbone::capture(DeviceId device, std::uint32_t link_type) {
  if (capture_folder_ && !captures_[device])
    captures_[device] = ns3::PcapHelper{}.CreateFile(
        capture_file(device), std::ios::out, static_cast<ns3::PcapHelper::DataLinkType>(link_type));
  return captures_[device];
}

void Backbone::close_captures() {
  for (DeviceId device = 0; device < captures_.size(); ++device) {
    if (!captures_[device]) continue;
    errno = ENOSPC;  // The likely cause, should only an earlier write have failed.
    captures_[device]->Close();
    if (const int cause = errno; captures_[device]->Fail())
      throw std::system_error{cause, std::generic_category(),
                              "cannot write " + capture_file(device).string()};
  }
}

void Backbone::capture_wire(DeviceId device, const Port& port) {
  const auto file = capture(device, ns3::PcapHelper::DLT_PPP);
  if (!file) return;
  connect_trace(*port.device, "PromiscSniffer",
                ns3::Callback<void, ns3::Ptr<const ns3::Packet>>{
                    [file](const ns3::Ptr<const ns3::Packet>& frame) {
                      file->Write(ns3::Simulator::Now(), frame);
                    }});
}

}  // namespace notspot
