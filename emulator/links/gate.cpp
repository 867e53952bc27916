#include "emulator/links/gate.h"

#include <ns3/ipv4-l3-protocol.h>
#include <ns3/node.h>
#include <ns3/tcp-header.h>
#include <ns3/tcp-l4-protocol.h>
#include <ns3/udp-l4-protocol.h>

#include <map>
#include <tuple>

#include "emulator/clock.h"
#include "emulator/ip/dns.h"
#include "emulator/links/backbone.h"

namespace notspot {
namespace {

struct FlowEnds {
  ns3::Ipv4Address from;
  std::uint16_t from_port = 0;
  ns3::Ipv4Address to;
  std::uint16_t to_port = 0;

  FlowEnds reversed() const { return {to, to_port, from, from_port}; }
  bool operator<(const FlowEnds& other) const {
    return std::tie(from, from_port, to, to_port) <
           std::tie(other.from, other.from_port, other.to, other.to_port);
  }
};

// One direction of a TCP connection. Linux takes a reset only at the very byte that it expects.
struct Flow {
  ns3::Ptr<ns3::NetDevice> port;
  ns3::SequenceNumber32 expected;
  std::map<ns3::SequenceNumber32, ns3::SequenceNumber32> beyond_a_gap;

  void deliver(const ns3::SequenceNumber32& first, std::uint32_t length) {
    if (length > 0)
      beyond_a_gap[first] = std::max(first + static_cast<std::int32_t>(length), end_of(first));
    auto segment = beyond_a_gap.begin();
    for (; segment != beyond_a_gap.end() && segment->first <= expected; ++segment)
      expected = std::max(expected, segment->second);
    beyond_a_gap.erase(beyond_a_gap.begin(), segment);
  }

  ns3::SequenceNumber32 end_of(const ns3::SequenceNumber32& first) const {
    const auto known = beyond_a_gap.find(first);
    return known == beyond_a_gap.end() ? first : known->second;
  }
};

void hand_reset(const FlowEnds& ends, const Flow& flow) {
  ns3::TcpHeader tcp;
  tcp.SetSourcePort(ends.from_port);
  tcp.SetDestinationPort(ends.to_port);
  tcp.SetSequenceNumber(flow.expected);
  tcp.SetFlags(ns3::TcpHeader::RST);
  tcp.InitializeChecksum(ends.from, ends.to, ns3::TcpL4Protocol::PROT_NUMBER);
  ns3::Ipv4Header ip;
  ip.SetSource(ends.from);
  ip.SetDestination(ends.to);
  ip.SetProtocol(ns3::TcpL4Protocol::PROT_NUMBER);
  ip.SetTtl(64);
  ip.SetPayloadSize(tcp.GetSerializedSize());
  if (ns3::Node::ChecksumEnabled()) {
    tcp.EnableChecksums();
    ip.EnableChecksum();
  }
  const auto packet = ns3::Create<ns3::Packet>();
  packet->AddHeader(tcp);
  packet->AddHeader(ip);
  flow.port->GetNode()->GetObject<ns3::Ipv4L3Protocol>()->Receive(
      flow.port, packet, ns3::Ipv4L3Protocol::PROT_NUMBER, flow.port->GetBroadcast(),
      flow.port->GetAddress(), ns3::NetDevice::PACKET_HOST);
}

class PacketGate : public Gate {
 public:
  PacketGate(Backbone& backbone, Seed seed, std::function<void(DeviceId)> sent)
      : backbone_{backbone}, random_{seed}, sent_{std::move(sent)} {
    backbone_.filter([this](const Arrival& arrival) { return forging_ || admit(arrival); });
  }
  ~PacketGate() override { backbone_.filter({}); }

  void restrict_to(Victims victims) override { victims_ = victims; }
  std::size_t packets_killed() const override { return killed_; }
  bool has_reset_any() const override { return reset_any_; }

  void close(DeviceId device, Direction direction, Duration fade) override {
    closures_[device] = {direction, simulated_now(), fade};
  }

  void open(DeviceId device) override { closures_.erase(device); }

  void reset_connections(DeviceId device) override {
    forging_ = true;
    reset_any_ = reset_any_ || !flows_[device].empty();
    for (const auto& [ends, flow] : std::exchange(flows_[device], {})) hand_reset(ends, flow);
    forging_ = false;
  }

 private:
  struct Closure {
    Direction direction = Direction::both;
    Duration since{};
    Duration fade{};
  };

  bool admit(const Arrival& arrival) {
    if (dies(arrival)) {
      ++killed_;
      return false;
    }
    const std::uint8_t protocol = arrival.header.GetProtocol();
    bool has_data = protocol == ns3::UdpL4Protocol::PROT_NUMBER;
    if (protocol == ns3::TcpL4Protocol::PROT_NUMBER && arrival.header.GetFragmentOffset() == 0)
      has_data = follow(arrival) > 0;
    if (has_data && arrival.direction == Direction::uplink) sent_(arrival.device);
    return true;
  }

  bool is_victim(const Arrival& arrival) const {
    if (victims_ == Victims::all) return true;
    if (victims_ == Victims::large_packets)
      return arrival.header.GetSerializedSize() + arrival.payload.GetSize() > largest_small_packet;
    const std::optional<IpPacket::Flow> flow = arrival.packet().flow();
    const bool up = arrival.direction == Direction::uplink;
    return flow && (up ? flow->destination : flow->source).port == dns_port;
  }

  bool dies(const Arrival& arrival) {
    const auto found = closures_.find(arrival.device);
    if (found == closures_.end() || !is_victim(arrival)) return false;
    const auto& [direction, since, fade] = found->second;
    if (direction != Direction::both && direction != arrival.direction) return false;
    const Duration elapsed = simulated_now() - since;
    return elapsed >= fade || random_.uniform() * to_seconds(fade) < to_seconds(elapsed);
  }

  // Returns the length of the segment's data.
  std::uint32_t follow(const Arrival& arrival) {
    constexpr std::uint32_t shortest_header = 20;
    if (arrival.payload.GetSize() < shortest_header) return 0;
    ns3::TcpHeader tcp;
    arrival.payload.PeekHeader(tcp);
    const std::uint32_t size = arrival.payload.GetSize();
    const std::uint32_t length = size - std::min(size, 4U * tcp.GetLength());
    const FlowEnds ends{arrival.header.GetSource(), tcp.GetSourcePort(),
                        arrival.header.GetDestination(), tcp.GetDestinationPort()};
    std::map<FlowEnds, Flow>& flows = flows_[arrival.device];
    if (tcp.GetFlags() & ns3::TcpHeader::RST) {
      flows.erase(ends);
      flows.erase(ends.reversed());
    } else if (tcp.GetFlags() & ns3::TcpHeader::SYN) {
      flows.try_emplace(ends, Flow{arrival.port.GetNode()->GetDevice(arrival.port.GetIfIndex()),
                                   tcp.GetSequenceNumber() + 1});
    } else if (const auto flow = flows.find(ends); flow != flows.end()) {
      const bool last = tcp.GetFlags() & ns3::TcpHeader::FIN;
      flow->second.deliver(tcp.GetSequenceNumber(), length + (last ? 1 : 0));
    }
    return length;
  }

  Backbone& backbone_;
  Random random_;
  std::function<void(DeviceId)> sent_;
  std::map<DeviceId, Closure> closures_;
  std::map<DeviceId, std::map<FlowEnds, Flow>> flows_;
  bool forging_ = false;
  Victims victims_ = Victims::all;
  std::size_t killed_ = 0;
  bool reset_any_ = false;
};

}  // namespace

std::unique_ptr<Gate> make_gate(Backbone& backbone, Seed seed, std::function<void(DeviceId)> sent) {
  return std::make_unique<PacketGate>(backbone, seed, std::move(sent));
}

}  // namespace notspot
