// ns-2 movement files, as SUMO, BonnMotion and setdest write them.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/field/track.h"

namespace notspot {

struct Ns2Order {
  Duration t{};
  double Position::*axis = nullptr;  // Set for a jump along it, to `to.x`. Otherwise a setdest.
  Position to;
  double speed = 0;
  Location where;
};

struct Ns2Node {
  Position start;
  std::vector<Ns2Order> orders;  // In time order.
};

using Ns2Nodes = std::map<int, Ns2Node>;

bool looks_like_ns2(std::string_view text);

// At least one node. Throws InputError, with the line.
Ns2Nodes parse_ns2_movements(std::string_view text, const std::string& file);

// An order takes over from wherever the one before has led by then.
Track track_of(const Ns2Node& node);

}  // namespace notspot
