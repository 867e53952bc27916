// The subsystems of a scenario, and how they reach the network.
#pragma once

#include <optional>
#include <string>

#include "model/diagnostic.h"
#include "model/program.h"
#include "model/units.h"

namespace notspot {

enum class LinkKind { plain, wifi };

struct Link {
  LinkKind kind = LinkKind::plain;
  // For Wi-Fi, these two describe the wire behind the access point.
  Bandwidth rate{10'000'000};
  Duration delay = std::chrono::milliseconds{10};  // One way.
  Position access_point;
  Location where;
};

struct Device {
  std::string name;
  std::optional<Link> link;  // Without one it is wired, and never loses the network.
  std::optional<double> outage;
  std::optional<Position> at;  // Where it starts; by default at its first step that has a place.
  Location where;
  Deployment deployment;
};

}  // namespace notspot
