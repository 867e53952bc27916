#include "generator/exact/tour_search.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "generator/exact/tour_breeding.h"

namespace notspot::generator {
namespace {

constexpr std::size_t neighbours_tried = 10;
constexpr double fewest_tours = 8;
constexpr double most_tours = 200;

// Makes moves that shorten a tour until there is none. Every move swaps two stretches, so none is
// ever walked backwards.
class Descent {
 public:
  Descent(const Legs& legs, const std::vector<Stops>& nearest, Stops tour, Budget& budget)
      : legs_{legs},
        nearest_{nearest},
        budget_{budget},
        order_{std::move(tour)},
        position_(size_),
        awake_(size_) {
    for (std::size_t i = 0; i < size_; ++i) {
      position_[order_[i]] = i;
      wake(order_[i]);
    }
  }

  Stops run() && {
    while (!to_try_.empty()) {
      const Stop stop = to_try_.back();
      to_try_.pop_back();
      awake_[stop] = false;
      budget_.spend(20);
      improve_after(stop);
    }
    return std::move(order_);
  }

 private:
  std::size_t wrapped(std::size_t position) const {
    return position >= size_ ? position - size_ : position;
  }
  Stop ahead(Stop stop, std::size_t by) const { return order_[wrapped(position_[stop] + by)]; }
  Stop next(Stop stop) const { return ahead(stop, 1); }
  Stop previous(Stop stop) const { return ahead(stop, size_ - 1); }
  std::size_t distance(Stop from, Stop to) const {
    return wrapped(position_[to] + size_ - position_[from]);
  }

  void wake(Stop stop) {
    if (awake_[stop]) return;
    awake_[stop] = true;
    to_try_.push_back(stop);
  }

  // Cuts the tour after a, b and c, which come in that order, and joins it the other way.
  void swap_stretches(Stop a, Stop b, Stop c) {
    std::array<Stop, 3> cuts{a, b, c};
    for (std::size_t i = 0; i < 3; ++i) {
      wake(cuts[i]);
      wake(previous(cuts[i]));
      wake(next(cuts[i]));
    }
    // Swapping any two of the three stretches gives the same cycle, so the longest stays.
    while (distance(cuts[2], cuts[0]) <
           std::max(distance(cuts[0], cuts[1]), distance(cuts[1], cuts[2])))
      std::rotate(cuts.begin(), cuts.begin() + 1, cuts.end());
    const std::size_t first = distance(cuts[0], cuts[1]);
    const std::size_t both = distance(cuts[0], cuts[2]);
    moved_.clear();
    for (std::size_t i = first; i < both; ++i) moved_.push_back(ahead(cuts[0], i + 1));
    for (std::size_t i = 0; i < first; ++i) moved_.push_back(ahead(cuts[0], i + 1));
    std::size_t position = position_[cuts[0]];
    for (const Stop stop : moved_) {
      position = wrapped(position + 1);
      order_[position] = stop;
      position_[stop] = position;
    }
    budget_.spend(100 + 4 * both);
  }

  void improve_after(Stop a) {
    const Stop after_a = next(a);
    for (const Stop after_b : nearest_[a]) {
      const Cost first_gain = legs_.gap(a, after_a) - legs_.gap(a, after_b);
      if (first_gain <= 0) break;
      const Stop b = previous(after_b);
      const Cost freed = first_gain + legs_.gap(b, after_b);
      budget_.spend(8 * neighbours_tried);
      for (const Stop after_c : nearest_[b]) {
        const Cost second_gain = freed - legs_.gap(b, after_c);
        if (second_gain <= 0) break;
        const Stop c = previous(after_c);
        if (distance(a, c) > distance(a, b) &&
            second_gain + legs_.gap(c, after_c) > legs_.gap(c, after_a))
          return swap_stretches(a, b, c);
      }
    }
  }

  const Legs& legs_;
  const std::vector<Stops>& nearest_;
  Budget& budget_;
  std::size_t size_ = legs_.stop_count();
  Stops order_;
  std::vector<std::size_t> position_;
  std::vector<bool> awake_;
  Stops to_try_;
  Stops moved_;
};

// From any stop always on to the nearest that is left, with ties broken at random.
Stops greedy_tour(const Legs& legs, const std::vector<Stops>& nearest, Random& random,
                  Budget& budget) {
  Stops left(legs.stop_count());
  std::iota(left.begin(), left.end(), Stop{0});
  random.shuffle(left);
  std::vector<std::size_t> rank(left.size());
  for (std::size_t i = 0; i < left.size(); ++i) rank[left[i]] = i;

  Stops tour;
  std::vector<bool> taken(left.size());
  const auto is_taken = [&](Stop stop) { return taken[stop]; };
  Stops near;
  for (Stop stop = left.front();;) {
    tour.push_back(stop);
    taken[stop] = true;
    if (tour.size() == taken.size()) return tour;
    near = nearest[stop];
    std::erase_if(near, is_taken);
    if (near.empty()) std::erase_if(left, is_taken);
    const Stops& choice = near.empty() ? left : near;
    budget.spend(50 + 4 * choice.size());
    stop = *std::min_element(choice.begin(), choice.end(), [&](Stop a, Stop b) {
      return std::pair{legs.gap(stop, a), rank[a]} < std::pair{legs.gap(stop, b), rank[b]};
    });
  }
}

}  // namespace

Stops improve_tour(const Legs& legs, Stops tour, Cost lower_bound, Seed seed, Budget& budget) {
  Random random{seed};
  const std::vector<Stops> nearest = legs.nearest(neighbours_tried, random, budget);
  // What each tour costs until breeding ends by itself, as measured on street grids.
  const auto stops = static_cast<double>(legs.stop_count());
  const Work work_per_tour = 300 * stops * std::sqrt(stops);
  const auto count = static_cast<std::size_t>(
      std::clamp(std::min(budget.left() / work_per_tour, 2 * stops), fewest_tours, most_tours));

  std::vector<Stops> tours{Descent{legs, nearest, std::move(tour), budget}.run()};
  while (tours.size() < count && !budget.spent())
    tours.push_back(
        Descent{legs, nearest, greedy_tour(legs, nearest, random, budget), budget}.run());
  return breed_tours(legs, nearest, tours, lower_bound, random, budget);
}

}  // namespace notspot::generator
