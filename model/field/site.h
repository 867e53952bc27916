// The ground that devices move over: a scenario's `stations`, `obstacles`, `origin` and `radio`.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/device.h"

namespace notspot {

// In degrees.
struct GeoPoint {
  double latitude = 0;
  double longitude = 0;
};

// An access point, a base station or a border router.
struct Station {
  std::string name;
  LinkKind kind = LinkKind::wifi;
  Position at;
  std::optional<double> range;  // In the open. By default that of its kind.
  Location where;
};

// Seen from above: it has no height.
struct Obstacle {
  enum class Kind { wall, tunnel };

  std::string name;
  Kind kind = Kind::wall;
  std::vector<Position> line;  // A wall's corners, or a tunnel's middle.
  double width = 0;            // Of a tunnel.
  double loss_db = 0;
};

struct Shadowing {
  double deviation_db = 6;
  double distance = 50;  // In metres, over which the correlation falls to 1/e.
};

// What the scenario's `radio` adds to loss over distance.
struct RadioEffects {
  std::optional<Shadowing> shadowing;
  int fading = 0;  // Nakagami's m, which is 1 for Rayleigh's. 0 for none.
  bool adaptive_rate = false;
  bool handover = false;
};

struct Site {
  std::optional<GeoPoint> origin;  // Where [0, 0] is.
  std::vector<Station> stations;
  std::vector<Obstacle> obstacles;
  RadioEffects radio;
};

}  // namespace notspot
