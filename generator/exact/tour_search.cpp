#include "generator/exact/tour_search.h"

#include <algorithm>
#include <array>

namespace notspot::generator {
namespace {

constexpr std::size_t neighbours_tried = 10;
constexpr std::size_t longest_kick = 30;  // In stops, for each of its three stretches.

// Every move swaps two stretches of the tour, so none is ever walked backwards.
class TourSearch {
 public:
  TourSearch(const Legs& legs, Stops tour, Seed seed, Budget& budget)
      : legs_{legs},
        budget_{budget},
        random_{seed},
        nearest_{legs.nearest(neighbours_tried, random_, budget)},
        size_{tour.size()},
        awake_(size_) {
    now_.order = std::move(tour);
    now_.position.resize(size_);
    for (std::size_t i = 0; i < size_; ++i) now_.position[now_.order[i]] = i;
    for (Stop stop = 0; stop < size_; ++stop) {
      now_.cost += legs_.cost(stop, next(stop));
      wake(stop);
    }
  }

  // Kicks the tour, descends, and keeps the result unless it is worse by more than a margin that
  // shrinks to nothing.
  Stops run(Cost lower_bound) {
    descend();
    Tour best = now_;
    Tour accepted = now_;
    const Work work = budget_.left();
    const double mean_leg = static_cast<double>(now_.cost) / static_cast<double>(size_);
    while (size_ >= 4 && best.cost > lower_bound && !budget_.spent()) {
      if (random_.below(2) == 0)
        reorder_stretches();
      else
        for (int i = 0; i < 2; ++i) link_neighbours();
      descend();
      const double margin = mean_leg * budget_.left() / work * random_.uniform();
      if (now_.cost < best.cost) best = now_;
      if (static_cast<double>(now_.cost - accepted.cost) <= margin * random_.uniform())
        accepted = now_;
      else
        now_ = accepted;
      budget_.spend(200 + size_ / 2);
    }
    std::rotate(best.order.begin(), std::find(best.order.begin(), best.order.end(), 0),
                best.order.end());
    return best.order;
  }

 private:
  struct Tour {
    Stops order;
    std::vector<std::size_t> position;
    Cost cost = 0;
  };

  std::size_t wrapped(std::size_t position) const {
    return position >= size_ ? position - size_ : position;
  }
  Stop ahead(Stop stop, std::size_t by) const {
    return now_.order[wrapped(now_.position[stop] + by)];
  }
  Stop next(Stop stop) const { return ahead(stop, 1); }
  Stop previous(Stop stop) const { return ahead(stop, size_ - 1); }
  std::size_t distance(Stop from, Stop to) const {
    return wrapped(now_.position[to] + size_ - now_.position[from]);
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
      now_.cost += legs_.gap(cuts[i], next(cuts[(i + 1) % 3])) - legs_.gap(cuts[i], next(cuts[i]));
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
    std::size_t position = now_.position[cuts[0]];
    for (const Stop stop : moved_) {
      position = wrapped(position + 1);
      now_.order[position] = stop;
      now_.position[stop] = position;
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

  void descend() {
    while (!to_try_.empty()) {
      const Stop stop = to_try_.back();
      to_try_.pop_back();
      awake_[stop] = false;
      budget_.spend(20);
      improve_after(stop);
    }
  }

  // Three stretches in a row go into the reverse order, which no single move undoes.
  void reorder_stretches() {
    const std::size_t longest = std::min(1 + random_.below(longest_kick), (size_ - 1) / 3);
    const Stop a = random_.below(size_);
    const Stop b = ahead(a, 1 + random_.below(longest));
    const Stop c = ahead(b, 1 + random_.below(longest));
    const Stop d = ahead(c, 1 + random_.below(longest));
    swap_stretches(a, b, c);
    swap_stretches(a, b, d);
  }

  // A move between stops that are near each other, whatever it costs.
  void link_neighbours() {
    const auto near = [&](Stop stop) {
      return nearest_[stop][random_.below(nearest_[stop].size())];
    };
    if (random_.below(2) == 0) focus_ = random_.below(size_);
    const Stop a = focus_ = near(focus_);
    Stop b = previous(near(a));
    Stop c = previous(near(b));
    if (distance(a, c) < distance(a, b)) std::swap(b, c);
    if (a != b && b != c) swap_stretches(a, b, c);
  }

  const Legs& legs_;
  Budget& budget_;
  Random random_;
  std::vector<Stops> nearest_;
  std::size_t size_;
  Tour now_;
  std::vector<bool> awake_;
  Stops to_try_;
  Stops moved_;
  Stop focus_ = 0;
};

}  // namespace

Stops improve_tour(const Legs& legs, Stops tour, Cost lower_bound, Seed seed, Budget& budget) {
  return TourSearch{legs, std::move(tour), seed, budget}.run(lower_bound);
}

}  // namespace notspot::generator
