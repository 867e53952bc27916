// What every kind of link builds on: nodes with IPv4, wires to the hub, addresses and routes.
#pragma once

#include <ns3/ipv4-address.h>
#include <ns3/ptr.h>

#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "base/random.h"
#include "emulator/ip/ip_packet.h"
#include "model/scenario.h"

namespace ns3 {
class Ipv4Header;
class NetDevice;
class Node;
class Packet;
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

// A packet that has just come over a device's link, before the IP layer passes it on.
struct Arrival {
  DeviceId device = 0;
  Direction direction = Direction::uplink;
  const ns3::Ipv4Header& header;
  const ns3::Packet& payload;
  const ns3::NetDevice& port;

  IpPacket packet() const;
};

std::vector<std::uint8_t> bytes_of(const ns3::Packet& packet);

class Backbone {
 public:
  Backbone(const Scenario& scenario, std::optional<std::filesystem::path> capture_folder,
           Seed seed = 0);
  ~Backbone();

  const Site& site() const { return scenario_.site; }
  const Scenario& scenario() const { return scenario_; }
  Seed seed() const { return seed_; }
  DeviceId hub() const { return hub_; }
  ns3::Ptr<ns3::Node> node(DeviceId device) const;
  ns3::Ipv4Address address(DeviceId device) const;

  // The nodes that answer to the hub's address, its own first. ns-3 looks through all of a node's
  // ports and connections for each packet, so a fleet's wires are spread over several.
  const std::vector<ns3::Ptr<ns3::Node>>& fronts() const { return fronts_; }

  // From now on, a packet dies on arrival unless `admits` it.
  void filter(std::function<bool(const Arrival&)> admits) { admits_ = std::move(admits); }
  // Likewise, before the filter.
  void watch(std::function<bool(const Arrival&)> admits) { watches_ = std::move(admits); }
  // Likewise, for those that the filter has let through.
  void translate(std::function<bool(const Arrival&)> admits) { translates_ = std::move(admits); }

  // It is told of each packet that sets out over a device's link, and again if that gets through.
  // Only once every device is connected.
  using Meter = std::function<void(const Arrival&, bool arrived)>;
  void meter(Meter meter);

  // What is sent to the block goes to `answer`, at the far end of the device's link, or at the hub.
  // The packet that it returns goes on from there.
  using Answer = std::function<std::optional<IpPacket>(IpPacket)>;
  void divert(DeviceId device, AddressBlock block, Answer answer);
  // From the place to which divert() leads.
  void pass_on(DeviceId device, const IpPacket& packet);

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

  // Where the device's frames go, which are of that pcap link type; null unless capturing.
  ns3::Ptr<ns3::PcapFileWrapper> capture(DeviceId device, std::uint32_t link_type);
  // ns-3 says nothing when it cannot write a frame. This throws std::system_error.
  void close_captures();

 private:
  struct Subnet {
    std::uint32_t last = 0;
    DeviceId device = 0;
  };

  struct Diversion {
    DeviceId device = 0;
    Answer answer;
  };

  const Port& siding_of(DeviceId device);
  void take_diverted(const ns3::Packet& packet);
  void add_front(const ns3::Ptr<ns3::Node>& node);
  Hop join(const ns3::Ptr<ns3::Node>& near, const ns3::Ptr<ns3::Node>& far, const Link& link);
  std::optional<DeviceId> owner_of(ns3::Ipv4Address address) const;
  bool admits(const ns3::Ipv4Header& header, const ns3::Packet& payload,
              const ns3::NetDevice& port) const;
  void note_departure(const ns3::Packet& packet, const ns3::NetDevice& port) const;
  std::filesystem::path capture_file(DeviceId device) const;
  void capture_wire(DeviceId device, const Port& port);

  const Scenario& scenario_;
  std::optional<std::filesystem::path> capture_folder_;
  Seed seed_;
  DeviceId hub_ = 0;
  std::vector<ns3::Ptr<ns3::Node>> nodes_;
  std::vector<ns3::Ptr<ns3::Node>> fronts_;
  std::map<std::uint32_t, Hop> trunks_;  // From the hub to each other front, by its node's id.
  std::size_t wires_ = 0;
  std::vector<std::vector<Hop>> ways_;
  std::vector<ns3::Ptr<ns3::Node>> front_of_;  // By device.
  std::map<std::uint32_t, Subnet> subnets_;    // The devices' own, by their first address.
  std::function<bool(const Arrival&)> watches_;
  std::function<bool(const Arrival&)> admits_;
  std::function<bool(const Arrival&)> translates_;
  Meter meter_;
  std::map<std::uint32_t, Port> sidings_;          // Where packets leave a front, by its node's id.
  std::map<std::uint32_t, Diversion> diversions_;  // By their first address.
  std::vector<ns3::Ptr<ns3::PcapFileWrapper>> captures_;
  std::uint32_t next_address_;
  std::int64_t next_stream_ = 0;
};

}  // namespace notspot
