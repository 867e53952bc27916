// Places on the earth.
#pragma once

#include "model/field/site.h"

namespace notspot {

// Along a great circle, in metres.
double distance(const GeoPoint& a, const GeoPoint& b);

// Metres east and north of `origin`. Distance and bearing from the origin are kept exactly.
Position project(const GeoPoint& point, const GeoPoint& origin);
GeoPoint unproject(const Position& at, const GeoPoint& origin);

}  // namespace notspot
