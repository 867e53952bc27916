#include "model/field/gpx.h"

#include <fmt/core.h>

#include <cmath>

#include "base/formats/xml.h"
#include "base/system/files.h"
#include "base/text/numbered_lines.h"
#include "base/text/spellings.h"
#include "base/text/text.h"

namespace notspot {
namespace {

std::string gpx_name(const pugi::xml_node& node) {
  return valid_utf8(text_within(child_named(node, "name")));
}

double read_degrees(const XmlDocument& xml, pugi::xml_node point, const char* name, int most) {
  const std::string_view text = trimmed(point.attribute(name).value());
  const std::optional<double> degrees = parse_number(text);
  if (!degrees || std::abs(*degrees) > most) {
    throw InputError{xml.at(point),
                     text.empty() ? fmt::format("the point has no '{}'", name)
                                  : fmt::format("'{}' cannot be {}", name, quoted_excerpt(text)),
                     fmt::format("it takes degrees from -{0} to {0}, with a decimal point", most)};
  }
  return *degrees;
}

std::vector<GpxPoint> gpx_points(const XmlDocument& xml, pugi::xml_node parent,
                                 std::string_view name) {
  std::vector<GpxPoint> points;
  for (const pugi::xml_node& element : children_named(parent, name)) {
    const GeoPoint place{read_degrees(xml, element, "lat", 90),
                         read_degrees(xml, element, "lon", 180)};
    const std::string time = text_within(child_named(element, "time"));
    points.push_back({place, std::nullopt, XmlDocument::offset_of(element)});
    if (!time.empty()) points.back().time = spelt_moment(time, DateOrder::day_first);
    if (!time.empty() && !points.back().time)
      throw InputError{xml.at(element), quoted_excerpt(time) + " is not a time",
                       "write 2024-05-01T12:00:00Z"};
  }
  return points;
}

}  // namespace

bool looks_like_xml(std::string_view text) { return trimmed(text).starts_with('<'); }

Gpx parse_gpx(std::string_view text, const std::string& file) {
  const XmlDocument xml{text, [&](std::size_t offset) { return locate(text, offset, file); }};
  const pugi::xml_node root = xml.root();
  if (local_name(root) != "gpx")
    throw InputError{xml.at(root), fmt::format("this is not GPX: its root is <{}>", root.name()),
                     "convert it to GPX, for example with gpsbabel"};

  Gpx gpx{root.attribute("version").value(), root.attribute("creator").value()};
  for (const pugi::xml_node& element : children_named(root, "trk")) {
    GpxTrack& track = gpx.tracks.emplace_back(GpxTrack{gpx_name(element)});
    for (const pugi::xml_node& segment : children_named(element, "trkseg"))
      track.segments.push_back(gpx_points(xml, segment, "trkpt"));
  }
  if (!points_of(gpx.tracks).empty()) return gpx;
  gpx.tracks.clear();
  for (const pugi::xml_node& element : children_named(root, "rte"))
    gpx.tracks.push_back({gpx_name(element), {gpx_points(xml, element, "rtept")}});
  if (points_of(gpx.tracks).empty())
    throw InputError{xml.at(root), "the file has no track or route with a point",
                     "waypoints alone give no way"};
  return gpx;
}

std::vector<GpxPoint> points_of(const std::vector<GpxTrack>& tracks) {
  std::vector<GpxPoint> points;
  for (const GpxTrack& track : tracks)
    for (const std::vector<GpxPoint>& segment : track.segments)
      points.insert(points.end(), segment.begin(), segment.end());
  return points;
}

}  // namespace notspot
