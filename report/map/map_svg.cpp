#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text/text.h"
#include "report/map/run_map.h"
#include "report/quoting.h"

namespace notspot {
namespace {

constexpr double map_width = 1000;
constexpr double map_margin = 60;
constexpr double least_map_height = 240;
constexpr double most_map_height = 620;
constexpr double legend_height = 30;
constexpr double letter_width = 7;

struct LegStyle {
  std::string_view name;
  std::string_view meaning;
  std::string_view colour;
  double width;
  std::string_view dashes;
};

// By MapLeg::State. They differ in width or dashes too, for print and for the colour-blind.
constexpr std::array<LegStyle, 6> leg_styles{{{"up", "link up", "#0b5fa5", 2.5, "none"},
                                              {"range", "out of range", "#1f2933", 4, "9 6"},
                                              {"obstacle", "obstacle", "#d55e00", 9, "none"},
                                              {"shadow", "radio shadow", "#7b3fb0", 6, "2 3"},
                                              {"cut", "link cut", "#c98a00", 6, "14 3"},
                                              {"unknown", "many outages", "#8793a0", 4, "1 4"}}};
constexpr std::string_view loss_colour = "#b3261e";
constexpr std::string_view station_colour = "#00695c";

const LegStyle& style_of(MapLeg::State state) {
  return leg_styles.at(static_cast<std::size_t>(state));
}

struct Spot {
  double x = 0;
  double y = 0;
  double distance_to(const Spot& other) const { return std::hypot(x - other.x, y - other.y); }
};

struct Area {
  Spot low{HUGE_VAL, HUGE_VAL};
  Spot high{-HUGE_VAL, -HUGE_VAL};

  void take(double x, double y, double around = 0) {
    low = {std::min(low.x, x - around), std::min(low.y, y - around)};
    high = {std::max(high.x, x + around), std::max(high.y, y + around)};
  }
  bool meets(const Area& other) const {
    return low.x < other.high.x && other.low.x < high.x && low.y < other.high.y &&
           other.low.y < high.y;
  }
};

// A reach that is far larger than all else would leave nothing to see.
Area area_of(const RunMap& map) {
  Area area;
  for (const MappedDevice& device : map.devices)
    for (const Waypoint& point : device.track) area.take(point.at.x, point.at.y);
  for (const Obstacle& obstacle : map.site.obstacles)
    for (const Position& corner : obstacle.line) area.take(corner.x, corner.y, obstacle.width / 2);
  for (const Station& station : map.stations) area.take(station.at.x, station.at.y);
  if (area.low.x > area.high.x) area.take(0, 0);
  const double extent = area.low.distance_to(area.high);
  for (const Station& station : map.stations)
    if (const double range = station.range.value_or(0); range < extent / 3 || extent == 0)
      area.take(station.at.x, station.at.y, range);
  return area;
}

std::string stroke_of(const LegStyle& style) {
  return fmt::format(
      R"(fill="none" stroke="{}" stroke-width="{}" stroke-dasharray="{}" stroke-linejoin="round")",
      style.colour, style.width, style.dashes);
}

std::string cross_at(Spot at) {
  const std::string lines = fmt::format("M{:.1f} {:.1f}l8 8m0 -8l-8 8", at.x - 4, at.y - 4);
  return fmt::format(
      R"(<path d="{0}" stroke="#fff" stroke-width="4.5"/><path d="{0}" stroke="{1}" stroke-width="2"/>)",
      lines, loss_colour);
}

std::string diamond_at(Spot at) {
  return fmt::format(
      R"(<path d="M{:.1f} {:.1f}l8 8l-8 8l-8 -8z" fill="#fff" stroke="{}" stroke-width="3"/>)",
      at.x, at.y - 8, station_colour);
}

class MapPainter {
 public:
  explicit MapPainter(const RunMap& map) : map_{map} {
    const Area area = area_of(map);
    const Spot size{std::max(area.high.x - area.low.x, 1.0),
                    std::max(area.high.y - area.low.y, 1.0)};
    scale_ = std::min((map_width - 2 * map_margin) / size.x,
                      (most_map_height - 2 * map_margin) / size.y);
    height_ = std::ceil(std::max(least_map_height, size.y * scale_ + 2 * map_margin));
    middle_ = {(area.low.x + area.high.x) / 2, (area.low.y + area.high.y) / 2};
  }

  std::string paint() {
    for (const Station& station : map_.stations) draw_station(station);
    for (const Obstacle& obstacle : map_.site.obstacles) draw_obstacle(obstacle);
    for (const MappedDevice& device : map_.devices) draw_way(device);
    // Labels get room in the order of their importance.
    for (const MappedDevice& device : map_.devices) draw_marks(device);
    for (const Station& station : map_.stations)
      label(spot(station.at), station.name, station_colour);
    for (const Obstacle& obstacle : map_.site.obstacles)
      if (std::ranges::count(labelled_, obstacle.name) == 0)
        label(spot(between(obstacle.line[0], obstacle.line[1], 0.5)), obstacle.name, "#5c6875");
    for (const MappedDevice& device : map_.devices) draw_mover(device);
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" class="site-map" viewBox="0 0 {0} {1}" role="img" )"
        R"(aria-label="Map of the run" font-family="Helvetica, Arial, sans-serif" font-size="13">)"
        R"(<rect width="{0}" height="{1}" fill="#fff"/><svg width="{0}" height="{2}">{3}{4}</svg>{5}</svg>)",
        map_width, height_ + legend_height, height_, ground_, above_, legend());
  }

 private:
  Spot spot(const Position& at) const {
    return {map_width / 2 + (at.x - middle_.x) * scale_, height_ / 2 - (at.y - middle_.y) * scale_};
  }

  // With `aside`, it keeps to the right, so that the way back does not hide the way there.
  std::string path_through(const std::vector<Position>& places, double aside = 0) const {
    std::string path;
    Spot last = spot(places.front());
    for (const Position& place : places) {
      const Spot next = spot(place);
      const double length = last.distance_to(next);
      if (length < 2 && (&place != &places.back() || length == 0)) continue;
      const Spot by{(last.y - next.y) * aside / length, (next.x - last.x) * aside / length};
      if (path.empty() || aside > 0)
        path +=
            fmt::format("{}{:.1f} {:.1f}", path.empty() ? 'M' : 'L', last.x + by.x, last.y + by.y);
      path += fmt::format("L{:.1f} {:.1f}", next.x + by.x, next.y + by.y);
      last = next;
    }
    return path;
  }

  void draw_station(const Station& station) {
    const Spot at = spot(station.at);
    ground_ += fmt::format(
        R"(<circle class="reach" cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}" fill-opacity="0.07" stroke="{}" stroke-opacity="0.4"/>)",
        at.x, at.y, station.range.value_or(0) * scale_, station_colour, station_colour);
    above_ += fmt::format(
        R"(<path class="station" d="M{:.1f} {:.1f}l7 14h-14z" fill="{}" stroke="#fff"/>)", at.x,
        at.y - 9, station_colour);
    taken_.push_back({{at.x - 8, at.y - 9}, {at.x + 8, at.y + 6}});
  }

  void draw_obstacle(const Obstacle& obstacle) {
    const bool tunnel = obstacle.kind == Obstacle::Kind::tunnel;
    ground_ += fmt::format(
        R"(<path class="barrier" d="{}" fill="none" stroke="{}" stroke-width="{:.1f}"/>)",
        path_through(obstacle.line), tunnel ? "#b9c2cb" : "#5c6875",
        tunnel ? std::max(obstacle.width * scale_, 26.0) : 3);
  }

  void draw_way(const MappedDevice& device) {
    for (const MapLeg& leg : device.legs) {
      const LegStyle& style = style_of(leg.state);
      shown_.at(static_cast<std::size_t>(leg.state)) = true;
      std::vector<Position> places;
      places.reserve(leg.way.size());
      for (const Waypoint& point : leg.way) places.push_back(point.at);
      const std::string path = path_through(places, 4);
      const Spot at = spot(places.front());
      const std::string shape = path.empty()
                                    ? fmt::format(R"(circle cx="{:.1f}" cy="{:.1f}" r="{}")", at.x,
                                                  at.y, leg.state == MapLeg::State::up ? 2 : 11)
                                    : "path d=\"" + path + '"';
      ground_ +=
          fmt::format(R"(<{} class="leg {}" {} data-device="{}" data-from="{}" data-cause="{}"/>)",
                      shape, style.name, stroke_of(style), markup_text(device.name),
                      format_seconds(leg.time.begin), markup_text(leg.cause));
    }
  }

  void draw_marks(const MappedDevice& device) {
    std::string crosses;
    for (const MapMark& loss : device.losses) {
      const Spot at = spot(loss.at);
      if (std::ranges::any_of(crosses_,
                              [&](const Spot& other) { return other.distance_to(at) < 13; }))
        continue;
      crosses += cross_at({at.x, at.y - 12});
      crosses_.push_back(at);
      taken_.push_back({{at.x - 5, at.y - 17}, {at.x + 5, at.y - 7}});
    }
    if (!crosses.empty()) above_ += "<g class=\"losses\">" + crosses + "</g>";
    for (const MapMark& handover : device.handovers) {
      above_ += "<g class=\"handover\">" + diamond_at(spot(handover.at)) + "</g>";
      any_handover_ = true;
    }
    std::vector<const MapLeg*> outages;
    for (const MapLeg& leg : device.legs)
      if (leg.state != MapLeg::State::up) outages.push_back(&leg);
    std::ranges::stable_sort(outages, std::greater{}, [](const MapLeg* leg) {
      return std::pair{leg->lost, leg->time.length()};
    });
    constexpr std::size_t most_labels = 8;
    for (std::size_t i = 0; i < std::min(outages.size(), most_labels); ++i) {
      const MapLeg& leg = *outages[i];
      label(spot(position_at(leg.way, leg.time.length() / 2)),
            shortened(leg.label, 24) + (leg.lost > 0 ? fmt::format(": {} lost", leg.lost) : ""),
            style_of(leg.state).colour);
      labelled_.push_back(leg.label);
    }
    for (std::size_t i = 0; i < std::min(device.handovers.size(), most_labels); ++i)
      label(spot(device.handovers[i].at), "handover to " + device.handovers[i].station,
            station_colour);
  }

  // One for which there is no room is left out.
  void label(Spot at, const std::string& text, std::string_view colour) {
    const std::string words = shortened(text, 40);
    const double half = letter_width * static_cast<double>(count_characters(words)) / 2 + 3;
    const double x = std::clamp(at.x, half, map_width - half);
    for (const double down : {26, -28, 44, -46, 62, -64}) {
      const Area box{{x - half, at.y + down - 8}, {x + half, at.y + down + 8}};
      if (box.low.y < 0 || box.high.y > height_ ||
          std::ranges::any_of(taken_, [&](const Area& other) { return other.meets(box); }))
        continue;
      taken_.push_back(box);
      ground_ += fmt::format(R"(<path d="M{:.1f} {:.1f}v{}" stroke="{}" stroke-width="0.7"/>)",
                             at.x, at.y, down - std::copysign(8, down), colour);
      above_ += fmt::format(
          R"(<text x="{:.1f}" y="{:.1f}" text-anchor="middle" font-weight="bold" fill="{}" stroke="#fff" stroke-width="3" paint-order="stroke">{}</text>)",
          x, at.y + down + 4.5, colour, markup_text(words));
      return;
    }
  }

  void draw_mover(const MappedDevice& device) {
    std::string track;
    for (const Waypoint& point : device.track)
      track += fmt::format("{},{:.1f},{:.1f} ", format_seconds(point.t), spot(point.at).x,
                           spot(point.at).y);
    const Spot start = spot(device.track.front().at);
    above_ += fmt::format(
        R"svg(<g class="mover" transform="translate({:.1f} {:.1f})" data-device="{}" data-track="{}"><circle r="6" fill="#fff" stroke="#1f2933" stroke-width="3"/>)svg"
        R"(<text x="-10" y="-9" text-anchor="end" fill="#1f2933" stroke="#fff" stroke-width="3" paint-order="stroke">{}</text></g>)",
        start.x, start.y, markup_text(device.name), trimmed(track),
        markup_text(shortened(device.name, 16)));
  }

  std::string legend() const {
    const double y = height_ + legend_height / 2;
    double x = 10;
    std::string out;
    const auto add = [&](const std::string& sign, std::string_view words) {
      out += fmt::format(R"({}<text x="{}" y="{}" fill="#5c6875" font-size="12">{}</text>)", sign,
                         x + 32, y + 4, words);
      x += 44 + 6 * static_cast<double>(words.size());
    };
    for (std::size_t i = 0; i < leg_styles.size(); ++i)
      if (shown_.at(i))
        add(fmt::format(R"(<path d="M{} {}h26" {}/>)", x, y, stroke_of(leg_styles.at(i))),
            leg_styles.at(i).meaning);
    if (any_handover_) add(diamond_at({x + 16, y}), "handover");
    if (!crosses_.empty()) add(cross_at({x + 20, y}), "lost reading");

    const double decade = std::pow(10, std::floor(std::log10(120 / scale_)));
    const double metres = decade * (5 * decade * scale_ <= 120   ? 5
                                    : 2 * decade * scale_ <= 120 ? 2
                                                                 : 1);
    return out +
           fmt::format(
               R"(<path d="M{0} {1}v5h{2:.1f}v-5" fill="none" stroke="#1f2933"/><text x="{0}" y="{3}" text-anchor="end" fill="#1f2933" font-size="12">{4}</text>)",
               map_width - 10, height_ - 12, -metres * scale_, height_ - 15,
               metres >= 1000 ? fmt::format("{:g} km", metres / 1000)
                              : fmt::format("{:g} m", metres));
  }

  const RunMap& map_;
  double scale_ = 1;  // Pixels to a metre.
  double height_ = 0;
  Spot middle_;
  std::string ground_;
  std::string above_;
  std::vector<Area> taken_;
  std::vector<Spot> crosses_;
  std::vector<std::string> labelled_;
  std::array<bool, leg_styles.size()> shown_{};
  bool any_handover_ = false;
};

}  // namespace

std::string map_svg(const RunMap& map) { return MapPainter{map}.paint(); }

}  // namespace notspot
