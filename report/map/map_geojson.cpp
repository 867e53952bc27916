#include <cmath>
#include <nlohmann/json.hpp>

#include "base/lists.h"
#include "model/field/earth.h"
#include "report/map/run_map.h"

namespace notspot {

std::string map_geojson(const RunMap& map, const GeoPoint& origin) {
  using GeoJson = nlohmann::ordered_json;
  constexpr std::size_t most_losses = 2000;
  // To about a centimetre, and with the longitude first, as RFC 7946 has it.
  const auto place = [&](const Position& at) {
    const GeoPoint point = unproject(at, origin);
    return GeoJson::array(
        {std::round(point.longitude * 1e7) / 1e7, std::round(point.latitude * 1e7) / 1e7});
  };
  GeoJson features = GeoJson::array();
  const auto add = [&](const std::vector<Position>& places, GeoJson properties) {
    const bool line = places.size() > 1;
    features.push_back(
        {{"type", "Feature"},
         {"geometry",
          {{"type", line ? "LineString" : "Point"},
           {"coordinates", line ? GeoJson(mapped(places, place)) : place(places.front())}}},
         {"properties", std::move(properties)}});
  };
  for (const Station& station : map.stations)
    add({station.at},
        {{"kind", "station"}, {"name", station.name}, {"range", station.range.value_or(0)}});
  for (const Obstacle& obstacle : map.site.obstacles)
    add(obstacle.line, {{"kind", obstacle.kind == Obstacle::Kind::tunnel ? "tunnel" : "wall"},
                        {"name", obstacle.name},
                        {"loss", obstacle.loss_db}});
  for (const MappedDevice& device : map.devices) {
    for (const MapLeg& leg : device.legs)
      add(mapped(leg.way, &Waypoint::at),
          {{"kind", leg.state == MapLeg::State::up ? "way" : "outage"},
           {"device", device.name},
           {"cause", leg.cause},
           {"from", to_seconds(leg.time.begin)},
           {"to", to_seconds(leg.time.end)},
           {"lost", leg.lost}});
    for (const MapMark& mark : device.handovers)
      add({mark.at}, {{"kind", "handover"},
                      {"device", device.name},
                      {"t", to_seconds(mark.t)},
                      {"station", mark.station}});
    for (std::size_t i = 0; i < device.losses.size(); i += device.losses.size() / most_losses + 1)
      add({device.losses[i].at}, {{"kind", "lost-reading"},
                                  {"device", device.name},
                                  {"t", to_seconds(device.losses[i].t)}});
  }
  return GeoJson{{"type", "FeatureCollection"}, {"features", std::move(features)}}.dump(
      -1, ' ', false, GeoJson::error_handler_t::replace);
}

}  // namespace notspot
