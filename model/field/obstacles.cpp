#include "model/field/obstacles.h"

#include <algorithm>
#include <cmath>
#include <span>

namespace notspot {
namespace {

// Closer than this is on a line. Rounding must not decide on which side a device is.
constexpr double on_line_metres = 1e-6;

// How far `at` is to the left of the line from `a` through `b`.
double left_of(const Position& a, const Position& b, const Position& at) {
  const double dx = b.x - a.x;
  const double dy = b.y - a.y;
  const double length = std::sqrt(dx * dx + dy * dy);
  return length == 0 ? 0 : (dx * (at.y - a.y) - dy * (at.x - a.x)) / length;
}

// A corner on the line counts as to its right, so a line through a wall's joint crosses it once.
bool crosses(const Position& a, const Position& b, const std::array<Position, 2>& wall) {
  if ((left_of(a, b, wall[0]) > on_line_metres) == (left_of(a, b, wall[1]) > on_line_metres))
    return false;
  const double one = left_of(wall[0], wall[1], a);
  const double other = left_of(wall[0], wall[1], b);
  return std::min(one, other) < -on_line_metres && std::max(one, other) > on_line_metres;
}

bool boxes_overlap(std::span<const Position> some, std::span<const Position> others) {
  return std::ranges::all_of(std::array{&Position::x, &Position::y}, [&](auto axis) {
    const auto [least, most] = std::ranges::minmax_element(some, {}, axis);
    const auto [other_least, other_most] = std::ranges::minmax_element(others, {}, axis);
    return (*least).*axis <= (*other_most).*axis + 1 && (*other_least).*axis <= (*most).*axis + 1;
  });
}

// Reaches on past an inner joint, to fill the outside of the bend.
std::array<Position, 4> tunnel_part(const Obstacle& tunnel, std::size_t end) {
  const Position& a = tunnel.line[end - 1];
  const Position& b = tunnel.line[end];
  const double scale = tunnel.width / 2 / distance(Position{a.x, a.y}, Position{b.x, b.y});
  const double dx = (b.x - a.x) * scale;
  const double dy = (b.y - a.y) * scale;
  const Position from = end == 1 ? a : Position{a.x - dx, a.y - dy};
  const Position to = end + 1 == tunnel.line.size() ? b : Position{b.x + dx, b.y + dy};
  return {{{from.x + dy, from.y - dx},
           {to.x + dy, to.y - dx},
           {to.x - dy, to.y + dx},
           {from.x - dy, from.y + dx}}};
}

}  // namespace

Obstacles::Obstacles(const std::vector<Obstacle>& obstacles) {
  for (const Obstacle& obstacle : obstacles) {
    if (obstacle.kind == Obstacle::Kind::tunnel) tubes_.push_back({.loss_db = obstacle.loss_db});
    for (std::size_t end = 1; end < obstacle.line.size(); ++end) {
      if (obstacle.kind == Obstacle::Kind::tunnel)
        tubes_.back().parts.push_back(tunnel_part(obstacle, end));
      else
        panels_.push_back({{obstacle.line[end - 1], obstacle.line[end]}, obstacle.loss_db});
    }
  }
}

bool Obstacles::Tube::holds(const Position& at) const {
  return std::ranges::any_of(parts, [&](const Rectangle& part) {
    for (std::size_t i = 0; i < part.size(); ++i)
      if (left_of(part[i], part[(i + 1) % part.size()], at) <= on_line_metres) return false;
    return true;
  });
}

double Obstacles::loss_db(const Position& a, const Position& b) const {
  // One direction for both ways, turning at an angle that no drawing is likely to have.
  const bool forwards = (b.x - a.x) + 0.7310585 * (b.y - a.y) > 0;
  double loss = 0;
  for (const Panel& panel : panels_)
    if (crosses(forwards ? a : b, forwards ? b : a, panel.corners)) loss += panel.loss_db;
  for (const Tube& tube : tubes_)
    if (tube.holds(a) != tube.holds(b)) loss += tube.loss_db;
  return loss;
}

Obstacles Obstacles::near(const Position& station, const Position& from, const Position& to) const {
  const std::array triangle{station, from, to};
  Obstacles kept;
  for (const Panel& panel : panels_)
    if (boxes_overlap(panel.corners, triangle)) kept.panels_.push_back(panel);
  for (const Tube& tube : tubes_) {
    Tube part_of{.loss_db = tube.loss_db};
    for (const Rectangle& part : tube.parts)
      if (boxes_overlap(part, triangle)) part_of.parts.push_back(part);
    if (!part_of.parts.empty()) kept.tubes_.push_back(std::move(part_of));
  }
  return kept;
}

std::vector<double> Obstacles::changes(const Position& station, const Position& from,
                                       const Position& to) const {
  std::vector<double> shares{0, 1};
  const auto where_it_meets = [&](const Position& a, const Position& b) {
    const double before = left_of(a, b, from);
    const double after = left_of(a, b, to);
    if (before * after < 0) shares.push_back(before / (before - after));
  };
  for (const Panel& panel : panels_) {
    where_it_meets(panel.corners[0], panel.corners[1]);
    for (const Position& corner : panel.corners) where_it_meets(station, corner);
  }
  for (const Tube& tube : tubes_)
    for (const Rectangle& part : tube.parts)
      for (std::size_t i = 0; i < part.size(); ++i)
        where_it_meets(part[i], part[(i + 1) % part.size()]);
  std::ranges::sort(shares);
  shares.erase(std::unique(shares.begin(), shares.end()), shares.end());
  return shares;
}

}  // namespace notspot
