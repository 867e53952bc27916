// The devices as ns-3 nodes, and the links between them.
#pragma once

#include <ns3/ipv4-address.h>
#include <ns3/ptr.h>

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "base/random.h"
#include "emulator/access.h"
#include "history/event.h"
#include "model/scenario.h"

namespace ns3 {
class Node;
}

namespace notspot {

class Backbone;
class FlowLog;
class LinkDriver;
class Nats;

// A star: every device reaches the others through the hub, the first device that has no link.
class Network {
 public:
  // Radios report to `sink`. With a `capture_folder`, each device's frames go to a file in it.
  // The run's seed fixes the shadows.
  Network(const Scenario& scenario, const EventSink& sink,
          const std::optional<std::filesystem::path>& capture_folder, Seed seed = 0);
  ~Network();

  DeviceId hub() const;
  ns3::Ptr<ns3::Node> node(DeviceId device) const;
  ns3::Ipv4Address address(DeviceId device) const;
  Backbone& backbone() const { return *backbone_; }
  const Scenario& scenario() const { return scenario_; }
  Nats& nats() const { return *nats_; }
  Access& access(DeviceId device) const { return access_.at(device); }

  // Sends what is addressed to a subnet, from anywhere, to the device's node. Network itself uses
  // addresses only within 10.0.0.0/9.
  void route_to(DeviceId device, ns3::Ipv4Address subnet, ns3::Ipv4Mask mask);

  // While a link is down, its frames die in the channel. Nothing on the device is told.
  void set_link(DeviceId device, bool up);

  // Logs what the links have measured.
  void finish();
  // Throws std::system_error where a capture is not whole.
  void close_captures();

 private:
  const Scenario& scenario_;
  std::unique_ptr<Backbone> backbone_;
  std::map<LinkKind, std::unique_ptr<LinkDriver>> drivers_;
  std::vector<LinkDriver*> driver_of_;
  mutable std::vector<Access> access_;  // Software counts in it.
  std::unique_ptr<Nats> nats_;
  std::unique_ptr<FlowLog> flows_;
};

}  // namespace notspot
