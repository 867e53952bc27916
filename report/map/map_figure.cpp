#include <fmt/core.h>

#include <algorithm>

#include "report/map/run_map.h"
#include "report/page/html.h"
#include "report/quoting.h"

namespace notspot {
namespace {

std::string journey_list(const RunMap& map) {
  constexpr std::size_t most_happenings = 16;
  std::vector<std::pair<Duration, std::string>> happenings;
  for (const MappedDevice& device : map.devices) {
    for (const MapLeg& leg : device.legs) {
      if (leg.state == MapLeg::State::up && leg.lost == 0) continue;
      happenings.emplace_back(
          leg.time.begin,
          fmt::format("{}-{} {} is {}{}", format_clock(leg.time.begin), format_clock(leg.time.end),
                      device.name, leg.cause,
                      leg.lost == 0 ? "" : ", and loses " + counted(leg.lost, "reading")));
    }
    for (const MapMark& mark : device.handovers)
      happenings.emplace_back(mark.t, fmt::format("{} {} is handed over to {}",
                                                  format_clock(mark.t), device.name, mark.station));
  }
  std::ranges::sort(happenings);
  std::string items;
  for (std::size_t i = 0; i < std::min(happenings.size(), most_happenings); ++i)
    items += "<li>" + markup_text(happenings[i].second) + "</li>";
  if (happenings.size() > most_happenings)
    items += fmt::format("<li>and {} more</li>", happenings.size() - most_happenings);
  if (map.unmapped > 0) items += "<li>" + counted(map.unmapped, "more device") + " not drawn</li>";
  return "<ul class=\"journey\">" + items + "</ul>";
}

}  // namespace

std::string map_figure(const RunMap& map) {
  const std::string geojson = map.site.origin
                                  ? fmt::format(R"(<button data-geojson="{}">GeoJSON</button>)",
                                                markup_text(map_geojson(map, *map.site.origin)))
                                  : "";
  return fmt::format(
      "<figure class=\"run-map\"><div class=\"sheet\">{}</div>{}<div class=\"map-controls\" hidden>"
      "<input type=\"range\" aria-label=\"Time\" min=\"{}\" max=\"{}\" step=\"any\" value=\"0\">"
      "<button data-svg>SVG</button>{}<output></output></div></figure>\n",
      map_svg(map), journey_list(map), format_seconds(map.time.begin), format_seconds(map.time.end),
      geojson);
}

}  // namespace notspot
