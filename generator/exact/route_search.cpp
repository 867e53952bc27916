#include "generator/exact/route_search.h"

#include <algorithm>
#include <map>

namespace notspot::generator {
namespace {

constexpr std::size_t neighbours_known = 40;
constexpr std::size_t most_routes_ruined = 4;
constexpr std::size_t longest_stretch = 8;
constexpr std::size_t overlook_one_in = 50;  // Of the best places, so that rebuilding varies.

class RouteSearch {
 public:
  RouteSearch(const Legs& legs, const std::vector<Stops>& routes, std::size_t max_length, Seed seed,
              Budget& budget)
      : legs_{legs},
        max_length_{max_length},
        budget_{budget},
        random_{seed},
        nearest_{legs.nearest(neighbours_known, random_, budget)},
        routes_(routes.size()),
        route_of_(legs.stop_count()) {
    for (std::size_t i = 0; i < routes.size(); ++i) set(i, routes[i]);
  }

  std::vector<Stops> run(Cost lower_bound) {
    std::vector<Route> best = routes_;
    Cost best_cost = cost_;
    const Work work = budget_.left();
    const double mean_leg = static_cast<double>(cost_) / static_cast<double>(legs_.stop_count());
    while (best_cost > lower_bound && !budget_.spent()) {
      const Cost cost_before = cost_;
      before_.clear();
      for (const Stop stop : ruin()) insert(stop);
      const double margin = 0.5 * mean_leg * budget_.left() / work * random_.uniform();
      const bool fits = std::all_of(before_.begin(), before_.end(), [&](const auto& changed) {
        return routes_[changed.first].length <= max_length_;
      });
      if (!fits || static_cast<double>(cost_ - cost_before) > margin * random_.uniform()) {
        for (auto& [index, stops] : before_) set(index, std::move(stops));
      } else if (cost_ < best_cost) {
        best = routes_;
        best_cost = cost_;
        budget_.spend(20 * routes_.size());
      }
    }
    std::vector<Stops> result;
    for (Route& route : best)
      if (!route.stops.empty()) result.push_back(std::move(route.stops));
    return result;
  }

 private:
  struct Route {
    Stops stops;
    Cost cost = 0;
    std::size_t length = 0;
  };

  void set(std::size_t index, Stops stops) {
    Route& route = routes_[index];
    cost_ -= route.cost;
    route = {std::move(stops)};
    Stop last = 0;
    for (std::size_t i = 0; !route.stops.empty() && i <= route.stops.size(); ++i) {
      const Stop stop = i < route.stops.size() ? route.stops[i] : 0;
      route.cost += legs_.cost(last, stop);
      route.length += legs_.length(last, stop);
      route_of_[stop] = index;
      last = stop;
    }
    cost_ += route.cost;
    budget_.spend(150 + 8 * route.stops.size());
  }

  void change(std::size_t index, Stops stops) {
    before_.try_emplace(index, routes_[index].stops);
    set(index, std::move(stops));
  }

  Stops ruin() {
    Stops removed;
    const Stop centre = 1 + random_.below(legs_.stop_count() - 1);
    Stop stop = centre;
    for (std::size_t left = 1 + random_.below(most_routes_ruined); left > 0; --left) {
      if (stop != 0 && !before_.contains(route_of_[stop])) {
        Stops stops = routes_[route_of_[stop]].stops;
        const std::ptrdiff_t at = std::find(stops.begin(), stops.end(), stop) - stops.begin();
        const auto reach = [&] {
          return static_cast<std::ptrdiff_t>(random_.below(longest_stretch / 2 + 1));
        };
        const auto first = stops.begin() + std::max<std::ptrdiff_t>(at - reach(), 0);
        const auto last = stops.begin() + std::min(at + 1 + reach(), std::ssize(stops));
        removed.insert(removed.end(), first, last);
        stops.erase(first, last);
        change(route_of_[stop], std::move(stops));
      }
      stop = nearest_[centre][random_.below(nearest_[centre].size())];
    }
    random_.shuffle(removed);
    return removed;
  }

  void insert(Stop stop) {
    Cost least = legs_.cost(0, stop) + legs_.cost(stop, 0);
    std::size_t best_route = routes_.size();
    std::size_t best_place = 0;
    std::size_t empty_route = routes_.size();
    for (std::size_t index = 0; index < routes_.size(); ++index) {
      const Route& route = routes_[index];
      if (route.stops.empty()) empty_route = index;
      for (std::size_t place = 0; !route.stops.empty() && place <= route.stops.size(); ++place) {
        const Stop from = place > 0 ? route.stops[place - 1] : 0;
        const Stop to = place < route.stops.size() ? route.stops[place] : 0;
        const Cost extra = legs_.cost(from, stop) + legs_.gap(stop, to) - legs_.gap(from, to);
        if (extra >= least ||
            route.length + legs_.length(from, stop) + legs_.length(stop, to) >
                max_length_ + legs_.length(from, to) ||
            random_.below(overlook_one_in) == 0)
          continue;
        least = extra;
        best_route = index;
        best_place = place;
      }
    }
    budget_.spend(5 * (legs_.stop_count() + 2 * routes_.size()));
    if (best_route == routes_.size()) best_route = empty_route;
    if (best_route == routes_.size()) routes_.emplace_back();
    Stops stops = routes_[best_route].stops;
    stops.insert(stops.begin() + static_cast<std::ptrdiff_t>(best_place), stop);
    change(best_route, std::move(stops));
  }

  const Legs& legs_;
  std::size_t max_length_;
  Budget& budget_;
  Random random_;
  std::vector<Stops> nearest_;
  std::vector<Route> routes_;
  std::vector<std::size_t> route_of_;
  Cost cost_ = 0;
  std::map<std::size_t, Stops> before_;  // The routes that this round has changed.
};

}  // namespace

std::vector<Stops> improve_routes(const Legs& legs, const std::vector<Stops>& routes,
                                  std::size_t max_length, Cost lower_bound, Seed seed,
                                  Budget& budget) {
  return RouteSearch{legs, routes, max_length, seed, budget}.run(lower_bound);
}

}  // namespace notspot::generator
