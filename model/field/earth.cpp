#include "model/field/earth.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace notspot {
namespace {

constexpr double earth_radius = 6'371'008.8;  // The mean.

double radians(double degrees) { return degrees * std::numbers::pi / 180; }

}  // namespace

double distance(const GeoPoint& a, const GeoPoint& b) {
  const double north = std::sin(radians(b.latitude - a.latitude) / 2);
  const double east = std::sin(radians(b.longitude - a.longitude) / 2);
  const double haversine =
      north * north + std::cos(radians(a.latitude)) * std::cos(radians(b.latitude)) * east * east;
  return 2 * earth_radius * std::asin(std::min(1.0, std::sqrt(haversine)));
}

// Between two places within 100 km of the origin, distances are off by under 0.01%.
Position project(const GeoPoint& point, const GeoPoint& origin) {
  const double from = radians(origin.latitude);
  const double to = radians(point.latitude);
  const double across = radians(point.longitude - origin.longitude);
  const double bearing =
      std::atan2(std::sin(across) * std::cos(to),
                 std::cos(from) * std::sin(to) - std::sin(from) * std::cos(to) * std::cos(across));
  // In whole millimetres, which hides the last digits in which maths libraries differ.
  const double millimetres = 1000 * distance(origin, point);
  return {std::round(millimetres * std::sin(bearing)) / 1000 + 0.0,
          std::round(millimetres * std::cos(bearing)) / 1000 + 0.0};
}

GeoPoint unproject(const Position& at, const GeoPoint& origin) {
  const double from = radians(origin.latitude);
  const double arc = std::hypot(at.x, at.y) / earth_radius;
  const double bearing = std::atan2(at.x, at.y);
  const double to = std::asin(std::sin(from) * std::cos(arc) +
                              std::cos(from) * std::sin(arc) * std::cos(bearing));
  const double across = std::atan2(std::sin(bearing) * std::sin(arc) * std::cos(from),
                                   std::cos(arc) - std::sin(from) * std::sin(to));
  return {to / radians(1), std::remainder(origin.longitude + across / radians(1), 360)};
}

}  // namespace notspot
