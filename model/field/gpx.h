// GPX 1.0 and 1.1 files.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/field/site.h"

namespace notspot {

struct GpxPoint {
  GeoPoint place;
  std::optional<Duration> time;  // Since 1970.
  std::size_t offset = 0;        // In the text.
};

struct GpxTrack {
  std::string name;
  std::vector<std::vector<GpxPoint>> segments;
};

struct Gpx {
  std::string version;
  std::string creator;
  std::vector<GpxTrack> tracks;  // Its <rte>s, where no <trk> has a point. One has a point.
};

bool looks_like_xml(std::string_view text);

// Throws InputError, with the line.
Gpx parse_gpx(std::string_view text, const std::string& file);

// The points of all segments, in order.
std::vector<GpxPoint> points_of(const std::vector<GpxTrack>& tracks);

}  // namespace notspot
