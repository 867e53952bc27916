// The subsystems of a scenario, and how they reach the network.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/text/units.h"
#include "model/application_spec.h"
#include "model/program.h"

namespace notspot {

struct RecordedLink;
struct Route;

enum class LinkKind { plain, wifi, lte, lr_wpan };

// At the far end of a link. It forgets a flow that has been quiet for so long.
struct NatSettings {
  Duration tcp_idle = std::chrono::minutes{5};
  Duration udp_idle = std::chrono::seconds{30};  // Also of pings.
};

struct Link {
  LinkKind kind = LinkKind::plain;
  // For Wi-Fi, these two describe the wire behind the access point.
  Bandwidth rate{10'000'000};
  Duration delay = std::chrono::milliseconds{10};  // One way.
  Position access_point;
  Location where;
  std::shared_ptr<RecordedLink> trace;
  std::optional<NatSettings> nat;
};

// What a device with a `count` stands for. Its members are devices of their own, side by side.
struct Fleet {
  std::string name;       // As the scenario wrote it.
  std::size_t first = 0;  // In Scenario::devices. A step of the fleet has this member.
  std::size_t count = 0;
  Duration spread{};  // How long after the first member the last one enters a zone.
};

struct Device {
  std::string name;
  std::optional<Link> link;  // Without one it is wired, and never loses the network.
  std::optional<double> outage;
  std::optional<Position> at;  // Where it starts; by default at its first step that has a place.
  Location where;
  Deployment deployment;
  std::optional<Fleet> fleet;
  std::shared_ptr<Route> route;  // Followed from t = 0, whatever the steps.
  std::vector<ApplicationSpec> applications;
};

// The name under which the scenario lists it: its fleet's, or else its own.
const std::string& declared_name(const Device& device);

// The positions of all the members of the device's fleet, or else just its own.
std::vector<std::size_t> members_of(const std::vector<Device>& devices, std::size_t device);

}  // namespace notspot
