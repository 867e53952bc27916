// What walls and tunnels take from a radio signal.
#pragma once

#include <array>
#include <vector>

#include "model/field/site.h"

namespace notspot {

class Obstacles {
 public:
  explicit Obstacles(const std::vector<Obstacle>& obstacles);

  // On the straight line between two places, the same both ways: a wall's loss each time that the
  // line crosses it, and a tunnel's where just one of the two is inside.
  double loss_db(const Position& a, const Position& b) const;

  // Only what can lie between the station and some place on the way.
  Obstacles near(const Position& station, const Position& from, const Position& to) const;

  // Every share of the way, from 0 to 1, at which the loss towards the station can change.
  std::vector<double> changes(const Position& station, const Position& from,
                              const Position& to) const;

 private:
  struct Panel {
    std::array<Position, 2> corners;
    double loss_db = 0;
  };
  using Rectangle = std::array<Position, 4>;  // Anticlockwise.
  struct Tube {
    std::vector<Rectangle> parts;
    double loss_db = 0;
    bool holds(const Position& at) const;
  };

  Obstacles() = default;

  std::vector<Panel> panels_;
  std::vector<Tube> tubes_;
};

}  // namespace notspot
