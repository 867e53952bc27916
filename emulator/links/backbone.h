// What every kind of link builds on: nodes with IPv4, wires to the hub, addresses and routes.
#pragma once

#include <ns3/ipv4-address.h>
#include <ns3/ptr.h>

#include <filesystem>
#include <optional>
#include <vector>

#include "model/scenario.h"

namespace ns3 {
class NetDevice;
class Node;
class PcapFileWrapper;
}  // namespace ns3

namespace notspot {

// A node's place on one subnet.
struct Port {
  ns3::Ptr<ns3::NetDevice> device;
  std::uint32_t interface = 0;
  ns3::Ipv4Address address;
};

// One hop on the way from the hub to a device.
struct Hop {
  Port near;
  Port far;
};

class Backbone {
 public:
  Backbone(const Scenario& scenario, std::optional<std::filesystem::path> capture_folder);
  ~Backbone();

  DeviceId hub() const { return hub_; }
  ns3::Ptr<ns3::Node> node(DeviceId device) const;
  ns3::Ipv4Address address(DeviceId device) const;

  // A further node with IPv4 and a place, such as an access point.
  ns3::Ptr<ns3::Node> add_node(const Position& at);
  // The first address of an unused subnet with this many bits for hosts.
  ns3::Ipv4Address add_subnet(int host_bits);
  static Port add_port(const ns3::Ptr<ns3::NetDevice>& device, ns3::Ipv4Address address,
                       int host_bits);
  // A point-to-point link from the hub to `node`.
  Hop add_wire(const ns3::Ptr<ns3::Node>& node, const Link& link);

  // Sets the routes both ways along `hops`, which lead from the hub to the device.
  void connect(DeviceId device, std::vector<Hop> hops);
  void route_to(DeviceId device, ns3::Ipv4Address subnet, ns3::Ipv4Mask mask);

  // Every random variable gets its stream from here, so that a run does not depend on those before
  // it. `assign` takes the first free stream and returns how many it used.
  template <class Assign>
  void assign_streams(const Assign& assign) {
    next_stream_ += assign(next_stream_);
  }

  // Where the device's frames go; none unless capturing.
  std::optional<std::filesystem::path> capture_file(DeviceId device) const;

 private:
  void capture_wire(DeviceId device, const Port& port);

  const Scenario& scenario_;
  std::optional<std::filesystem::path> capture_folder_;
  DeviceId hub_ = 0;
  std::vector<ns3::Ptr<ns3::Node>> nodes_;
  std::vector<std::vector<Hop>> ways_;
  std::vector<ns3::Ptr<ns3::PcapFileWrapper>> captures_;
  std::uint32_t next_address_;
  std::int64_t next_stream_ = 0;
};

}  // namespace notspot
