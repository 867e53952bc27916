#include "tests/emulator/links/rig.h"

#include <fmt/core.h>
#include <ns3/inet-socket-address.h>
#include <ns3/node.h>
#include <ns3/packet.h>
#include <ns3/socket.h>
#include <ns3/udp-socket-factory.h>

#include <algorithm>
#include <cstring>

#include "emulator/clock.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

// Its number, and bytes that follow from it.
std::string content_of(std::uint32_t number, const Traffic& traffic) {
  const std::size_t size =
      traffic.smallest + std::size_t{number} * 211 % (traffic.largest - traffic.smallest + 1);
  std::string bytes(size, '\0');
  for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<char>(number + i * 7);
  std::memcpy(bytes.data(), &number, sizeof number);
  return bytes;
}

void take_arrival(Flow& flow, const Traffic& traffic, const ns3::Packet& packet) {
  std::string bytes(packet.GetSize(), '\0');
  packet.CopyData(reinterpret_cast<std::uint8_t*>(bytes.data()), packet.GetSize());
  std::uint32_t number = 0;
  std::memcpy(&number, bytes.data(), std::min(sizeof number, bytes.size()));
  if (number < flow.datagrams.size() && bytes == content_of(number, traffic))
    flow.datagrams[number].arrivals.push_back(simulated_now());
  else
    ++flow.damaged;
}

void keep_sending(const ns3::Ptr<ns3::Socket>& socket, Flow& flow, Interval time,
                  const Traffic& traffic) {
  if (time.begin >= time.end) return;
  schedule_at(time.begin, [=, &flow] {
    const std::string bytes =
        content_of(static_cast<std::uint32_t>(flow.datagrams.size()), traffic);
    flow.datagrams.push_back({.sent = time.begin});
    socket->Send(reinterpret_cast<const std::uint8_t*>(bytes.data()),
                 static_cast<std::uint32_t>(bytes.size()), 0);
    keep_sending(socket, flow, {time.begin + traffic.period, time.end}, traffic);
  });
}

bool holds(Interval time, Duration t) { return t >= time.begin && t < time.end; }

}  // namespace

double Flow::share_arrived(Interval sent) const {
  double all = 0;
  double arrived = 0;
  for (const Datagram& datagram : datagrams) {
    if (!holds(sent, datagram.sent)) continue;
    ++all;
    if (!datagram.arrivals.empty()) ++arrived;
  }
  return arrived / all;
}

int Flow::arrivals_within(Interval time) const {
  int count = 0;
  for (const Datagram& datagram : datagrams)
    for (const Duration arrival : datagram.arrivals) count += holds(time, arrival) ? 1 : 0;
  return count;
}

int Flow::duplicates() const {
  return static_cast<int>(std::ranges::count_if(
      datagrams, [](const Datagram& datagram) { return datagram.arrivals.size() > 1; }));
}

Rig::Rig(const std::string& link, int count, Seed seed)
    : scenario_{scenario_from(fmt::format("devices: {{node: {{link: {}, count: {}}}}}\n{}", link,
                                          count, sketch("S->Z*->E")))},
      simulation_{{.seed = seed}},
      network_{scenario_, sink_, std::nullopt} {}

const Flow& Rig::flow(DeviceId from, DeviceId to, Interval time, const Traffic& traffic,
                      std::optional<ns3::Ipv4Address> address) {
  const auto open = [&](DeviceId device) {
    return ns3::Socket::CreateSocket(network_.node(device), ns3::UdpSocketFactory::GetTypeId());
  };
  Flow& added = flows_.emplace_back();
  const auto port = static_cast<std::uint16_t>(5000 + flows_.size());
  const ns3::Ptr<ns3::Socket> receiver = open(to);
  receiver->Bind(ns3::InetSocketAddress{ns3::Ipv4Address::GetAny(), port});
  receiver->SetRecvCallback(ns3::Callback<void, ns3::Ptr<ns3::Socket>>{
      [&added, traffic](const ns3::Ptr<ns3::Socket>& socket) {
        take_arrival(added, traffic, *socket->Recv());
      }});
  const ns3::Ptr<ns3::Socket> sender = open(from);
  sender->Connect(ns3::InetSocketAddress{address.value_or(network_.address(to)), port});
  keep_sending(sender, added, time, traffic);
  return added;
}

void Rig::cut(DeviceId device, Interval time) {
  schedule_at(time.begin, [this, device] { network_.set_link(device, false); });
  schedule_at(time.end, [this, device] { network_.set_link(device, true); });
}

std::vector<double> Rig::radio_times(DeviceId device, std::string_view state) const {
  std::vector<double> times;
  for (const Event& event : history_)
    if (event.device == scenario_.devices[device].name && event.field("state") == state)
      times.push_back(to_seconds(event.t));
  return times;
}

}  // namespace notspot::testing
