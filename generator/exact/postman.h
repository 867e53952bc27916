// The cheapest closed walk through the required arcs (the directed rural postman problem), with a
// lower bound. Each stage runs only if those before it left a gap.
#pragma once

#include <optional>

#include "generator/exact/legs.h"

namespace notspot::generator {

// The network has no choices left.
class Postman {
 public:
  Postman(const Task& task, const Network& network) : task_{task}, network_{network} {}

  Answer run(Budget& budget);
  // Whatever the limit on length.
  Walk cheapest_walk(Budget& budget);
  Cost bound() const { return bound_; }

 private:
  const Legs* legs(Budget& budget);
  std::vector<Walk> fitting_routes(const Walk& walk, Budget& budget);

  const Task& task_;
  const Network& network_;
  std::optional<Legs> legs_;
  Cost bound_ = 0;
};

bool all_fit(const Task& task, const Network& network, const std::vector<Walk>& routes);

// What balance alone costs.
Cost balance_bound(const Network& network);
// Test cases of limited length must be many, and each has to come from the start and reach an end.
Cost bound_with_limit(const Task& task, const Network& network, Cost bound);

}  // namespace notspot::generator
