// What a run's map shows, in metres and seconds.
#pragma once

#include <string>
#include <vector>

#include "history/index.h"
#include "report/blocked_ways.h"

namespace notspot {

// A part of a device's way over which its link stays as it is.
struct MapLeg {
  enum class State { up, range, obstacle, shadow, cut, unknown };

  State state = State::up;
  std::string cause;  // "out of range".
  std::string label;  // The same in a word or two.
  Interval time;
  Track way;  // From the leg's beginning.
  std::size_t lost = 0;
};

struct MapMark {
  Duration t{};
  Position at;
  std::string station;  // Of a handover: the new one.
};

struct MappedDevice {
  std::string name;
  Track track;
  std::vector<MapLeg> legs;
  std::vector<MapMark> handovers;
  std::vector<MapMark> losses;  // Where each reading was made that was lost.
};

struct RunMap {
  const Site& site;
  std::vector<Station> stations;  // With those that links place themselves, each with its range.
  std::vector<MappedDevice> devices;
  std::size_t unmapped = 0;  // Further devices.
  Interval time;
};

bool has_places(const Scenario& scenario);

RunMap map_of(const Scenario& scenario, const RunWays& ways, const HistoryIndex& index,
              const Judgement& judgement);

// One <svg> element that needs no style sheet.
std::string map_svg(const RunMap& map);
std::string map_geojson(const RunMap& map, const GeoPoint& origin);
// The picture with its slider, its list of outages and its exports. They need map_script().
std::string map_figure(const RunMap& map);
std::string_view map_script();

}  // namespace notspot
