// IPv4 between a device and a gateway, over a radio that carries it in a way of its own.
#pragma once

#include <ns3/packet.h>
#include <ns3/virtual-net-device.h>

#include <functional>

#include "emulator/links/backbone.h"

namespace notspot {

// To both nodes it is a point-to-point link, so any subnet can be routed through it.
class Tunnel {
 public:
  using Carry = std::function<void(const ns3::Ptr<ns3::Packet>&)>;

  // Connects the device to the hub by way of `wire`, whose far end is the gateway. The radio takes
  // packets for the device in `down`, and packets from it in `up`.
  Tunnel(Backbone& backbone, const Hop& wire, DeviceId device, Carry down, Carry up);

  void arrive_at_device(const ns3::Ptr<ns3::Packet>& packet) const;
  void arrive_at_gateway(const ns3::Ptr<ns3::Packet>& packet) const;

 private:
  ns3::Ptr<ns3::VirtualNetDevice> gateway_end_;
  ns3::Ptr<ns3::VirtualNetDevice> device_end_;
};

}  // namespace notspot
