// The `route` of a device or a step: what the scenario asks for, and the track that it gives.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/field/gpx.h"
#include "model/field/ns2_movements.h"
#include "model/field/track.h"

namespace notspot {

struct Route {
  Located<std::string> file;
  std::optional<Located<int>> node;               // Of an ns-2 file.
  std::optional<Located<std::string>> gpx_track;  // Its name or number.
  std::optional<double> speed;                    // In m/s; replaces the recorded times.
  std::optional<Located<Duration>> from;
  std::optional<Located<Duration>> to;
  bool sets_duration = true;  // False where its step has a `duration`.

  Track track;
};

// These pick and pace what the route asks for, and throw InputError. `text` is that of the `gpx`.
Track route_along(const Route& route, const Gpx& gpx, const GeoPoint& origin, std::string_view text,
                  const std::string& file);
Track route_along(const Route& route, const Ns2Nodes& nodes);

}  // namespace notspot
