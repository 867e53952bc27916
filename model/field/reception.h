// Where a radio is within reach of its stations.
#pragma once

#include <vector>

#include "model/field/obstacles.h"
#include "model/field/shadowing.h"
#include "model/field/track.h"

namespace notspot {

inline bool has_radio(const Device& device) {
  return device.link && device.link->kind != LinkKind::plain;
}

// What a signal has to spare at this distance from a usual station in the open. 0 at its range.
double open_margin_db(LinkKind kind, double metres);

// The site's stations of the link's kind, or else the link's own one. None for a plain link.
std::vector<Station> stations_for(const Site& site, const Link& link);

// Why there is no link at a place.
struct Blockage {
  enum class Kind { range, obstacle, shadow };

  Kind kind = Kind::range;
  const Obstacle* obstacle = nullptr;  // The one that takes most. It is the site's.
  bool operator==(const Blockage&) const = default;
};

class Reception {
 public:
  // At least one station. The run's seed fixes the shadows.
  Reception(const Site& site, std::vector<Station> stations, Seed seed = 0);

  // What the best station's signal has to spare here, on average.
  double margin_db(const Position& at) const;
  std::vector<double> margins_db(const Position& at) const;
  // Whether the signal is strong enough for at least half of the frames.
  bool covers(const Position& at) const { return margin_db(at) >= fade_db_; }
  // Of a place that is not covered.
  Blockage blockage_at(const Position& at, const Site& site) const;
  // Over all seeds.
  double chance_of_outage(const Position& at) const;

  // When the track is out of reach, exact to the microsecond and ascending. Where it stops out of
  // reach, the last ends at Duration::max(). Throws InputError for too long a way through shadows.
  std::vector<Interval> gaps(const Track& track) const;

 private:
  void add_reached(const Station& station, const Waypoint& from, const Waypoint& to,
                   double needed_db, std::vector<Interval>& reached) const;
  void keep_unshadowed(std::size_t station, const Waypoint& from, const Waypoint& to, Interval time,
                       std::vector<Interval>& reached) const;
  double open_margin_of(std::size_t station, const Position& at) const;
  double shadow_db(std::size_t station, const Position& at) const;

  Obstacles obstacles_;
  std::vector<Station> stations_;
  std::optional<Shadowing> shadowing_;
  std::vector<ShadowMap> shadows_;  // By station.
  double fade_db_ = 0;
};

}  // namespace notspot
