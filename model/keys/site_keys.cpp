#include <fmt/core.h>

#include <algorithm>

#include "base/text/spellings.h"
#include "base/text/text.h"
#include "model/field/earth.h"
#include "model/field/reception.h"
#include "model/keys/field_keys.h"
#include "model/keys/key_table.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

constexpr std::size_t most_stations = 100;
constexpr int most_masts = 20;
constexpr std::size_t most_corners = 2000;
constexpr int most_metres = 100'000;
constexpr int most_decibels = 1000;
constexpr double usual_wall_db = 10;
constexpr double usual_tunnel_db = 200;
constexpr double usual_tunnel_width = 10;

const KeyTable<GeoPoint> geo_point_keys{
    "a place on the earth",
    {{"lat", "its latitude, in degrees north", shapes::number<-90, 90>,
      [](GeoPoint& p, const YamlEntry& e) { p.latitude = read_number(e); }, true},
     {"lon", "its longitude, in degrees east", shapes::number<-180, 180>,
      [](GeoPoint& p, const YamlEntry& e) { p.longitude = read_number(e); }, true}}};

GeoPoint read_geo_point(const YamlEntry& entry) {
  GeoPoint point;
  read_keys(entry.value, geo_point_keys, point);
  return point;
}

// [x, y] or {lat: .., lon: ..}.
Position read_place(Site& site, const YamlEntry& entry) {
  if (entry.value.kind != YamlNode::Kind::map) return read_position(entry);
  const GeoPoint point = read_geo_point(entry);
  if (!site.origin) site.origin = point;
  return project(point, *site.origin);
}

// The unit may be left out, since there is only one.
double read_amount(const YamlEntry& entry, std::string_view unit, double least, double most) {
  YamlEntry bare = entry;
  if (const std::string& text = entry.value.text; lower_case(text).ends_with(unit))
    bare.value.text = trimmed(std::string_view{text}.substr(0, text.size() - unit.size()));
  if (!parse_number(bare.value.text)) return read_number(entry, least, most);
  return read_number(bare, least, most);
}

const ValueShape place_shape = shapes::either<shapes::position, shapes::keys_of<geo_point_keys>>;
const ValueShape metres_text{
    [](Schema& schema) { describe_pattern(schema, "[0-9.] *[mM]$", {"50m"}); }};
const ValueShape decibels_text{
    [](Schema& schema) { describe_pattern(schema, "[0-9.] *[dD][bB]$", {"15dB"}); }};
const ValueShape metres_shape = shapes::either<shapes::number<0, most_metres>, metres_text>;
const ValueShape decibels_shape = shapes::either<shapes::number<0, most_decibels>, decibels_text>;

struct StationDraft {
  Site& site;
  Station station;
};

const KeyTable<StationDraft> station_keys{
    "a station",
    {{"at", "where it stands", place_shape,
      [](StationDraft& d, const YamlEntry& e) { d.station.at = read_place(d.site, e); }, true},
     {"kind", "the kind of link that it serves", shapes::link_kind,
      [](StationDraft& d, const YamlEntry& e) {
        d.station.kind = read_link_kind(e);
        if (d.station.kind == LinkKind::plain) reject(e, "a plain link has no stations");
      }},
     {"range", "how many metres it reaches in the open", metres_shape,
      [](StationDraft& d, const YamlEntry& e) {
        d.station.range = read_amount(e, "m", 1, most_metres);
      }}}};

// That of the scenario's radios, if they are of one kind. LinkKind::plain if they are of several.
LinkKind usual_station_kind(const std::vector<Device>& devices) {
  std::optional<LinkKind> kind;
  for (const Device& device : devices) {
    if (!device.link || device.link->kind == LinkKind::plain) continue;
    if (kind && kind != device.link->kind) return LinkKind::plain;
    kind = device.link->kind;
  }
  return kind.value_or(LinkKind::wifi);
}

// The first station stands for the link's own, as the place of a device that has none.
void assign_stations(Scenario& scenario) {
  const std::vector<Station>& stations = scenario.site.stations;
  for (Device& device : scenario.devices) {
    if (!device.link) continue;
    const auto first = std::ranges::find(stations, device.link->kind, &Station::kind);
    if (first == stations.end()) continue;
    if (device.link->access_point != Position{}) {
      throw InputError{
          device.link->where,
          fmt::format("'{}' uses the 'stations', so its link cannot place one of its own",
                      declared_name(device)),
          "move that place to 'stations'"};
    }
    device.link->access_point = first->at;
  }
}

struct ObstacleDraft {
  Site& site;
  Obstacle obstacle;
};

void read_outline(ObstacleDraft& draft, const YamlEntry& entry, std::size_t least) {
  std::vector<Position>& line = draft.obstacle.line;
  if (!line.empty())
    reject(entry, "an obstacle is just one of 'wall', 'room' and 'tunnel'", "name each on its own");
  const std::string hint =
      fmt::format("write its places as '{}: [[0, 0], [20, 0], [20, 10]]'", entry.key);
  for (const YamlEntry& item : read_list(entry)) {
    if (item.value.kind == YamlNode::Kind::scalar)
      reject(entry, fmt::format("'{}' takes a list of places", entry.key), hint);
    const Position at = read_place(draft.site, item);
    if (line.empty() || line.back() != Position{at.x, at.y}) line.push_back({at.x, at.y});
  }
  if (line.size() < least)
    reject(entry, fmt::format("a {} needs at least {} different places", entry.key, least), hint);
  draft.obstacle.loss_db = usual_wall_db;
}

const KeyTable<ObstacleDraft> obstacle_keys{
    "an obstacle",
    {{"wall", "the corners of a wall", shapes::list_of<place_shape>,
      [](ObstacleDraft& d, const YamlEntry& e) { read_outline(d, e, 2); }},
     {"room", "the corners of a wall that closes on itself", shapes::list_of<place_shape>,
      [](ObstacleDraft& d, const YamlEntry& e) {
        read_outline(d, e, 3);
        std::vector<Position>& line = d.obstacle.line;
        if (line.back() != line.front()) line.push_back(Position{line.front()});
      }},
     {"tunnel", "the middle line of a tunnel, from mouth to mouth", shapes::list_of<place_shape>,
      [](ObstacleDraft& d, const YamlEntry& e) {
        read_outline(d, e, 2);
        d.obstacle.kind = Obstacle::Kind::tunnel;
        d.obstacle.width = usual_tunnel_width;
        d.obstacle.loss_db = usual_tunnel_db;
      }},
     {"width", "how many metres wide the tunnel is", metres_shape,
      [](ObstacleDraft& d, const YamlEntry& e) {
        if (d.obstacle.kind != Obstacle::Kind::tunnel) reject(e, "only a tunnel has a width");
        d.obstacle.width = read_amount(e, "m", 0.1, most_metres);
      }},
     {"loss", "what it takes from a signal, such as 15dB", decibels_shape,
      [](ObstacleDraft& d, const YamlEntry& e) {
        d.obstacle.loss_db = read_amount(e, "db", 0, most_decibels);
      }}}};

const KeyTable<Shadowing> shadowing_keys{
    "shadowing",
    {{"deviation", "its standard deviation, such as 6dB", decibels_shape,
      [](Shadowing& s, const YamlEntry& e) { s.deviation_db = read_amount(e, "db", 0.1, 20); }},
     {"distance", "the metres over which its correlation falls to 37%", metres_shape,
      [](Shadowing& s, const YamlEntry& e) { s.distance = read_amount(e, "m", 1, most_metres); }}},
    "deviation"};

const ValueShape fading_words{[](Schema& schema) { describe_words(schema, {"off", "rayleigh"}); }};

bool has_link(const Scenario& scenario, LinkKind kind) {
  return std::ranges::any_of(scenario.devices, [kind](const Device& device) {
    return device.link && device.link->kind == kind;
  });
}

void read_handover(Scenario& scenario, const YamlEntry& entry) {
  scenario.site.radio.handover = read_switch(entry);
  if (!scenario.site.radio.handover) return;
  const auto masts = std::ranges::count(scenario.site.stations, LinkKind::lte, &Station::kind);
  if (masts < 2 || !has_link(scenario, LinkKind::lte))
    reject(entry, "a handover needs a device with an LTE link, and two masts",
           "list them under 'stations'");
  if (masts > most_masts)
    reject(entry, fmt::format("{} masts are over the limit of {} for handover", masts, most_masts));
}

const KeyTable<Scenario> radio_keys{
    "radio",
    {{"shadowing", "slow changes of the signal from place to place",
      shapes::keys_of<shadowing_keys>,
      [](Scenario& s, const YamlEntry& e) {
        read_keys(e.value, shadowing_keys, s.site.radio.shadowing.emplace());
      }},
     {"fading", "changes from frame to frame: rayleigh, or a milder Nakagami m from 2 to 20",
      shapes::either<fading_words, shapes::whole<1, 20>>,
      [](Scenario& s, const YamlEntry& e) {
        s.site.radio.fading =
            static_cast<int>(parse_number(e.value.text) ? read_integer(e, 1, 20)
                                                        : read_one_of(e, {"off", "rayleigh"}));
      }},
     {"adaptive-rate", "whether Wi-Fi suits its rate to the signal", shapes::on_off,
      [](Scenario& s, const YamlEntry& e) {
        s.site.radio.adaptive_rate = read_switch(e);
        if (s.site.radio.adaptive_rate && !has_link(s, LinkKind::wifi))
          reject(e, "only Wi-Fi adapts its rate by this key, and no device has it");
      }},
     {"handover", "whether each LTE station is a cell of its own", shapes::on_off, read_handover}}};

}  // namespace

const ValueShape shapes::radio = keys_of<radio_keys>;
const ValueShape shapes::geo_point = keys_of<geo_point_keys>;
const ValueShape shapes::station = either<position, keys_of<station_keys>>;
const ValueShape shapes::obstacle = keys_of<obstacle_keys>;

void read_origin(Scenario& scenario, const YamlEntry& entry) {
  scenario.site.origin = read_geo_point(entry);
}

void read_stations(Scenario& scenario, const YamlEntry& entry) {
  const std::vector<YamlEntry>& named = read_named(entry);
  if (named.size() > most_stations)
    reject(entry, fmt::format("{} stations are over the limit of {}", named.size(), most_stations));
  const LinkKind usual = usual_station_kind(scenario.devices);
  for (const YamlEntry& item : named) {
    StationDraft draft{scenario.site, {.name = item.key, .kind = usual, .where = item.where}};
    if (item.value.kind == YamlNode::Kind::list)
      draft.station.at = read_position(item);
    else
      read_keys(item.value, station_keys, draft);
    if (draft.station.kind == LinkKind::plain) {
      throw InputError{
          item.where, fmt::format("the station '{}' has no 'kind'", item.key),
          "the devices have radios of several kinds, so add one, such as 'kind: wifi'"};
    }
    scenario.site.stations.push_back(std::move(draft.station));
  }
  assign_stations(scenario);
}

void read_radio(Scenario& scenario, const YamlEntry& entry) {
  read_keys(entry.value, radio_keys, scenario);
  if (!entry.value.entries.empty() && std::ranges::none_of(scenario.devices, has_radio))
    reject(entry, "no device has a radio", "give one a link such as 'link: wifi'");
}

void read_obstacles(Scenario& scenario, const YamlEntry& entry) {
  std::size_t corners = 0;
  for (const YamlEntry& item : read_named(entry)) {
    ObstacleDraft draft{scenario.site, {.name = item.key}};
    read_keys(item.value, obstacle_keys, draft);
    if (draft.obstacle.line.empty()) {
      throw InputError{item.where, fmt::format("the obstacle '{}' has no shape", item.key),
                       "add 'wall:', 'room:' or 'tunnel:' with a list of places"};
    }
    corners += draft.obstacle.line.size();
    if (corners > most_corners)
      reject(item, fmt::format("the obstacles are over the limit of {} corners", most_corners));
    scenario.site.obstacles.push_back(std::move(draft.obstacle));
  }
}

}  // namespace notspot
