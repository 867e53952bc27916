// The wired side of access points that share one network, so that a device keeps its address and
// its connections as it goes from one to the next.
#pragma once

#include <ns3/mac48-address.h>
#include <ns3/virtual-net-device.h>
#include <ns3/wifi-net-device.h>

#include <map>
#include <string>
#include <vector>

#include "emulator/links/backbone.h"

namespace notspot {

class WifiRoaming {
 public:
  explicit WifiRoaming(Backbone& backbone) : backbone_{backbone} {}

  bool empty() const { return access_points_.empty(); }

  // `count` is how many there will be.
  void add_access_point(const ns3::Ptr<ns3::NetDevice>& radio, std::string name, std::size_t count);
  // Connects the device to the hub through whichever access point its radio last associated with.
  void connect(DeviceId device, const Link& link, const ns3::Ptr<ns3::NetDevice>& radio);

  // Empty for an access point that is not one of these.
  std::string name_of(ns3::Mac48Address access_point) const;

 private:
  struct AccessPoint {
    ns3::Ptr<ns3::NetDevice> radio;
    std::string name;
  };
  // Each device has a port of its own on the gateway.
  struct Client {
    ns3::Ptr<ns3::VirtualNetDevice> port;
    ns3::Ptr<ns3::NetDevice> serving;
  };

  Hop wire_for(const Link& link);

  Backbone& backbone_;
  std::map<ns3::Mac48Address, AccessPoint> access_points_;
  std::map<ns3::Mac48Address, Client> clients_;
  std::vector<std::pair<Link, Hop>> wires_;
};

}  // namespace notspot
