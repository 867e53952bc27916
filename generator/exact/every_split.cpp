#include "generator/exact/every_split.h"

namespace notspot::generator {
namespace {

constexpr std::size_t most_stops_to_split = 16;

using StopSet = std::size_t;  // Stop i is bit i - 1.

constexpr StopSet set_of(Stop stop) { return StopSet{1} << (stop - 1); }

// The shortest single route through each set of stops, after Held and Karp.
class SingleRoutes {
 public:
  explicit SingleRoutes(const Legs& legs)
      : legs_{legs}, stops_{legs.stop_count()}, lengths_(set_of(stops_) * stops_, any_length) {
    for (StopSet set = 1; set < set_of(stops_); ++set)
      for (Stop last = 1; last < stops_; ++last)
        if (set & set_of(last))
          lengths_[set * stops_ + last] = best_way(set ^ set_of(last), last).length;
  }

  std::size_t length(StopSet set) const { return best_way(set, 0).length; }

  Stops route(StopSet set) const {
    Stops stops;
    for (Stop next = 0; set != 0; set ^= set_of(next)) {
      next = best_way(set, next).last;
      stops.insert(stops.begin(), next);
    }
    return stops;
  }

 private:
  struct Way {
    std::size_t length = any_length;
    Stop last = 0;
  };

  // From the start through all of `set`, and on to `next`.
  Way best_way(StopSet set, Stop next) const {
    if (set == 0) return {legs_.length(0, next)};
    Way best;
    for (Stop last = 1; last < stops_; ++last) {
      const std::size_t length = lengths_[set * stops_ + last] + legs_.length(last, next);
      if (length < best.length) best = {length, last};
    }
    return best;
  }

  const Legs& legs_;
  std::size_t stops_;
  std::vector<std::size_t> lengths_;  // By the set, and then by its last stop.
};

}  // namespace

std::optional<std::vector<Stops>> shortest_split(const Legs& legs, std::size_t max_length,
                                                 Budget& budget) {
  const std::size_t stops = legs.stop_count() - 1;
  if (stops > most_stops_to_split) return std::nullopt;
  const StopSet all = set_of(stops + 1) - 1;
  std::size_t work = 1;
  for (std::size_t i = 0; i < stops; ++i) work *= 3;
  work += all * stops * stops;
  if (budget.spent() || static_cast<Work>(work) > budget.left()) return std::nullopt;
  budget.spend(work);

  const SingleRoutes single{legs};
  std::vector<std::size_t> alone(all + 1);
  std::vector<std::size_t> least(all + 1, any_length);
  std::vector<StopSet> first_route(all + 1);
  least[0] = 0;
  for (StopSet set = 1; set <= all; ++set) {
    alone[set] = single.length(set);
    // The routes have no order, so the first may as well be the one with the lowest stop.
    const StopSet others = set & (set - 1);
    for (StopSet rest = others;; rest = (rest - 1) & others) {
      const std::size_t length = alone[set ^ rest];
      if (length <= max_length && length + least[rest] < least[set]) {
        least[set] = length + least[rest];
        first_route[set] = set ^ rest;
      }
      if (rest == 0) break;
    }
  }
  std::vector<Stops> routes;
  for (StopSet set = all; set != 0; set ^= first_route[set])
    routes.push_back(single.route(first_route[set]));
  return routes;
}

}  // namespace notspot::generator
