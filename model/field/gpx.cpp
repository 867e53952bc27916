#include "model/field/gpx.h"

#include <fmt/core.h>

#include <cmath>
#include <pugixml.hpp>

#include "model/field/numbered_lines.h"
#include "model/files.h"
#include "model/spellings.h"
#include "model/text.h"

namespace notspot {
namespace {

bool is_named(const pugi::xml_node& node, std::string_view name) {
  const std::string_view full = node.name();
  return full.substr(full.find(':') + 1) == name;
}

std::vector<pugi::xml_node> children_named(const pugi::xml_node& parent, std::string_view name) {
  std::vector<pugi::xml_node> found;
  for (const pugi::xml_node& child : parent.children())
    if (is_named(child, name)) found.push_back(child);
  return found;
}

std::string_view text_of_child(const pugi::xml_node& parent, std::string_view name) {
  for (const pugi::xml_node& child : parent.children())
    if (is_named(child, name)) return trimmed(child.text().get());
  return {};
}

class GpxReader {
 public:
  GpxReader(std::string_view text, const std::string& file) : text_{text}, file_{file} {}

  Gpx read() const {
    pugi::xml_document document;
    const pugi::xml_parse_result result =
        document.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result) {
      throw InputError{locate(text_, result.offset, file_),
                       fmt::format("the XML is malformed: {}", result.description()),
                       "the file may have been cut short"};
    }
    const pugi::xml_node root = document.document_element();
    if (!is_named(root, "gpx"))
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
    return valid_utf8(text_of_child(node, "name"));
  }

  static std::size_t offset_of(const pugi::xml_node& node) { return node.offset_debug() - 1; }

  [[noreturn]] void refuse(const pugi::xml_node& node, std::string message,
                           std::string hint) const {
    throw InputError{locate(text_, offset_of(node), file_), std::move(message), std::move(hint)};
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
      const std::string_view time = text_of_child(element, "time");
      points.push_back({place, std::nullopt, offset_of(element)});
      if (!time.empty()) points.back().time = spelt_moment(time, DateOrder::day_first);
      if (!time.empty() && !points.back().time)
        refuse(element, quoted_excerpt(time) + " is not a time", "write 2024-05-01T12:00:00Z");
    }
    return points;
  }

  std::string_view text_;
  const std::string& file_;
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
