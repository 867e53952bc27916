// Where a radio is within reach of its stations.
#pragma once

#include <vector>

#include "model/field/obstacles.h"
#include "model/field/track.h"

namespace notspot {

inline bool has_radio(const Device& device) {
  return device.link && device.link->kind != LinkKind::plain;
}

// What a signal has to spare at this distance from a usual station in the open. 0 at its range.
double open_margin_db(LinkKind kind, double metres);

// The site's stations of the link's kind, or else the link's own one. None for a plain link.
std::vector<Station> stations_for(const Site& site, const Link& link);

class Reception {
 public:
  // At least one station.
  Reception(const Site& site, std::vector<Station> stations);

  // What the best station's signal has to spare here. Below 0 there is no link.
  double margin_db(const Position& at) const;
  bool covers(const Position& at) const { return margin_db(at) >= 0; }

  // When the track is out of reach, exact to the microsecond and ascending. Where it stops out of
  // reach, the last ends at Duration::max().
  std::vector<Interval> gaps(const Track& track) const;

 private:
  void add_reached(const Station& station, const Waypoint& from, const Waypoint& to,
                   std::vector<Interval>& reached) const;

  Obstacles obstacles_;
  std::vector<Station> stations_;
};

}  // namespace notspot
