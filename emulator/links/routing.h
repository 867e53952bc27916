// Each node's routing: ns-3's static one, behind a filter.
#pragma once

#include <ns3/ipv4-header.h>
#include <ns3/ipv4-routing-helper.h>
#include <ns3/net-device.h>
#include <ns3/packet.h>

#include <functional>
#include <memory>

namespace notspot {

// Whether a packet that has come in by that port may go on.
using PacketTest =
    std::function<bool(const ns3::Ipv4Header&, const ns3::Packet&, const ns3::NetDevice&)>;

struct RoutingOptions {
  // ns-3 searches all routes for each packet. Remembering needs that no route is ever replaced.
  bool remembers = false;
};

std::unique_ptr<ns3::Ipv4RoutingHelper> make_routing(PacketTest admits, RoutingOptions options);

}  // namespace notspot
