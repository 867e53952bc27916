// The keys of geometry and of recorded links.
#pragma once

#include <memory>

#include "base/yaml/yaml.h"
#include "model/keys/shapes.h"
#include "model/scenario.h"

namespace notspot {

// In this order, and after the devices.
void read_origin(Scenario& scenario, const YamlEntry& entry);
void read_stations(Scenario& scenario, const YamlEntry& entry);
void read_obstacles(Scenario& scenario, const YamlEntry& entry);
void read_radio(Scenario& scenario, const YamlEntry& entry);

// These only note the files, which load_field_files reads. `at` is that of the route's owner.
void read_trace(Link& link, const YamlEntry& entry);
std::shared_ptr<Route> read_route(const YamlEntry& entry, const std::optional<Position>& at);
// For a step with a `duration`.
void keep_own_duration(Step& step);

namespace shapes {
extern const ValueShape geo_point, station, obstacle, radio, trace, route;
}  // namespace shapes

}  // namespace notspot
