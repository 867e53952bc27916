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

class GpxReader {
 public:
  GpxReader(std::string_view text, const std::string& file)
      : xml_{text, [text, file](std::size_t offset) { return locate(text, offset, file); }} {}

  Gpx read() const {
    const pugi::xml_node root = xml_.root();
    if (local_name(root) != "gpx")
      refuse(root, fmt::format("this is not GPX: its root is <{}>", root.name()),
             "convert it to GPX, for example with gpsbabel");

    Gpx gpx{root.attribute("version").value(), root.attribute("creator").value()};
    for (const pugi::xml_node& element : children_named(root, "trk")) {
      GpxTrack& track = gpx.tracks.emplace_back(GpxTrack{name_of(element)});
      for (const pugi::xml_node& segment : children_named(element, "trkseg"))
        track.segments.push_back(read_points(segment, "trkpt"));
    }
    if (!points_of(gpx.tracks).empty()) return gpx;
    gpx.tracks.clear();
    for (const pugi::xml_node& element : children_named(root, "rte"))
      gpx.tracks.push_back({name_of(element), {read_points(element, "rtept")}});
    if (points_of(gpx.tracks).empty())
      refuse(root, "the file has no track or route with a point", "waypoints alone give no way");
    return gpx;
  }

 private:
  static std::string name_of(const pugi::xml_node& node) {
    return valid_utf8(text_within(child_named(node, "name")));
  }

  [[noreturn]] void refuse(const pugi::xml_node& node, std::string message,
                           std::string hint) const {
    throw InputError{xml_.at(node), std::move(message), std::move(hint)};
  }

  double read_degrees(const pugi::xml_node& point, const char* name, int most) const {
    const std::string_view text = trimmed(point.attribute(name).value());
    const std::optional<double> degrees = parse_number(text);
    if (!degrees || std::abs(*degrees) > most) {
      refuse(point,
             text.empty() ? fmt::format("the point has no '{}'", name)
                          : fmt::format("'{}' cannot be {}", name, quoted_excerpt(text)),
             fmt::format("it takes degrees from -{0} to {0}, with a decimal point", most));
    }
    return *degrees;
  }

  std::vector<GpxPoint> read_points(const pugi::xml_node& parent, std::string_view name) const {
    std::vector<GpxPoint> points;
    for (const pugi::xml_node& element : children_named(parent, name)) {
      const GeoPoint place{read_degrees(element, "lat", 90), read_degrees(element, "lon", 180)};
      const std::string time = text_within(child_named(element, "time"));
      points.push_back({place, std::nullopt, XmlDocument::offset_of(element)});
      if (!time.empty()) points.back().time = spelt_moment(time, DateOrder::day_first);
      if (!time.empty() && !points.back().time)
        refuse(element, quoted_excerpt(time) + " is not a time", "write 2024-05-01T12:00:00Z");
    }
    return points;
  }

  XmlDocument xml_;
};

}  // namespace

bool looks_like_xml(std::string_view text) {
  const std::size_t first = text.find_first_not_of(" \t\n");
  return first != std::string_view::npos && text[first] == '<';
}

Gpx parse_gpx(std::string_view text, const std::string& file) {
  return GpxReader{text, file}.read();
}

std::vector<GpxPoint> points_of(const std::vector<GpxTrack>& tracks) {
  std::vector<GpxPoint> points;
  for (const GpxTrack& track : tracks)
    for (const std::vector<GpxPoint>& segment : track.segments)
      points.insert(points.end(), segment.begin(), segment.end());
  return points;
}

}  // namespace notspot
