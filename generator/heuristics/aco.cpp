// Ant colony optimisation: ants walk from the start, drawn by pheromone and towards uncovered
// borders. The walk that covers most for its cost becomes a test case, until all is covered.
#include <algorithm>
#include <cmath>
#include <optional>

#include "base/lists.h"
#include "generator/routes.h"

namespace notspot::generator {
namespace {

constexpr double least_pheromone = 0.2;
constexpr double most_pheromone = 3;
constexpr std::size_t patience = 30;  // Steps without a find, after which an ant heads for an end.

// By products and square roots, which unlike std::pow are the same on every machine.
double power(double base, double exponent) {
  double result = 1;
  const auto whole = static_cast<int>(exponent);
  for (int i = 0; i < whole; ++i) result *= base;
  double fraction = exponent - whole;
  for (int bit = 0; bit < 13 && fraction > 0; ++bit) {
    base = std::sqrt(base);
    fraction *= 2;
    if (fraction < 1) continue;
    result *= base;
    fraction -= 1;
  }
  return result;
}

class Colony {
 public:
  Colony(const Task& task, Budget& budget)
      : task_{task},
        network_{task},
        budget_{budget},
        random_{derive_seed(task.seed, "ant colony")},
        uncovered_{network_.required_flags()},
        pheromone_(graph_.arcs().size()),
        times_taken_(graph_.arcs().size()) {
    for (const Cost cost : task.step_costs) mean_step_ += static_cast<double>(cost);
    mean_step_ = std::max(mean_step_ / static_cast<double>(task.step_costs.size()), 1.0);
  }

  std::vector<Path> run() {
    std::vector<Walk> routes;
    Walk left = network_.required();
    while (!left.empty() && !budget_.spent()) {
      smell(left);
      Walk route = best_walk().route;
      if (route.empty()) route = network_.cheapest_route(left.front());
      for (const ArcId arc : route) uncovered_[arc] = false;
      std::erase_if(left, [&](ArcId arc) { return !uncovered_[arc]; });
      routes.push_back(std::move(route));
    }
    return test_paths(task_, network_, std::move(routes));
  }

 private:
  struct Trail {
    Walk route;
    double merit = 0;
  };

  // How far each node is from an uncovered arc, within one test case.
  void smell(const Walk& left) {
    const std::vector<Node> tails = mapped(left, [&](ArcId arc) { return graph_.arc(arc).from; });
    budget_.spend(scent_.search(tails, [](Node node) {
      return node == Network::depot ? ShortestPaths::Next::skip : ShortestPaths::Next::expand;
    }));
  }

  double attraction(ArcId id, std::size_t length) const {
    const Arc& arc = graph_.arc(id);
    const bool is_find = uncovered_[id] && times_taken_[id] == 0;
    if (arc.to == Network::depot || (!is_find && !scent_.reached(arc.to)) ||
        (id >= network_.first_pair_arc() && !is_find) ||
        length + arc.length + network_.to_depot().length(arc.to) > task_.max_length)
      return 0;
    // The detour that the arc makes on the way to the nearest find, in steps.
    const Cost detour = is_find ? 0 : arc.cost + scent_.cost(arc.to) - scent_.cost(arc.from);
    const double remoteness = is_find ? 0.25 : 1 + static_cast<double>(detour) / mean_step_;
    return power(pheromone_[id], task_.aco.alpha) /
           power(remoteness * static_cast<double>(1 + 2 * times_taken_[id]), task_.aco.beta);
  }

  std::optional<ArcId> choose(Node node, std::size_t length) {
    const std::span<const ArcId> arcs = graph_.arcs_from(node);
    double total = 0;
    std::optional<ArcId> chosen;
    for (const ArcId arc : arcs) {
      const double weight = attraction(arc, length);
      total += weight;
      if (weight > 0 && random_.uniform() * total <= weight) chosen = arc;
    }
    budget_.spend(20 + 25 * arcs.size());
    return chosen;
  }

  Trail send_ant() {
    Walk walked;
    Walk route;  // Without the loops that found nothing.
    std::size_t useful = 0;
    std::size_t finds = 0;
    std::size_t length = 0;
    Node node = Network::depot;
    for (std::size_t steps_left = patience + scent_.length(node); steps_left > 0;) {
      const std::optional<ArcId> next = choose(node, length);
      if (!next) break;
      const Arc& arc = graph_.arc(*next);
      node = arc.to;
      walked.push_back(*next);
      route.push_back(*next);
      length += arc.length;
      steps_left -= std::min(steps_left, arc.length);
      if (times_taken_[*next]++ == 0 && uncovered_[*next]) {
        ++finds;
        useful = route.size();
        steps_left = patience + (scent_.reached(node) ? scent_.length(node) : 0);
      } else {
        length -= erase_loop(route, useful);
      }
    }
    for (const ArcId arc : walked) times_taken_[arc] = 0;
    if (finds == 0) return {};
    route.resize(useful);
    network_.to_depot().append_way(graph_.arc(route.back()).to, route);
    // Finds count twice over: a walk that is half as thrifty but finds twice as much spares a
    // second journey from the start to an end.
    const double steps = 1 + static_cast<double>(graph_.cost_of(route)) / mean_step_;
    return {std::move(route), static_cast<double>(finds * finds) / steps};
  }

  // Returns the steps erased.
  std::size_t erase_loop(Walk& route, std::size_t useful) const {
    const Node node = graph_.arc(route.back()).to;
    std::size_t steps = 0;
    for (std::size_t i = route.size(); i-- > useful;) {
      steps += graph_.arc(route[i]).length;
      if (graph_.arc(route[i]).from != node) continue;
      route.resize(i);
      return steps;
    }
    return 0;
  }

  Trail best_walk() {
    Trail best;
    std::fill(pheromone_.begin(), pheromone_.end(), 1);
    for (std::size_t round = 0; round < task_.aco.rounds && !budget_.spent(); ++round) {
      Trail round_best;
      for (std::size_t ant = 0; ant < task_.aco.ants && !budget_.spent(); ++ant)
        if (Trail trail = send_ant(); trail.merit > round_best.merit) round_best = std::move(trail);
      if (round_best.merit > best.merit) best = round_best;

      for (double& level : pheromone_)
        level = std::max(level * (1 - task_.aco.evaporation), least_pheromone);
      for (const ArcId arc : round_best.route)
        pheromone_[arc] = std::min(pheromone_[arc] + round_best.merit / best.merit, most_pheromone);
      budget_.spend(pheromone_.size());
    }
    return best;
  }

  const Task& task_;
  const Network network_;
  const Graph& graph_ = network_.graph();
  Budget& budget_;
  Random random_;
  ShortestPaths scent_{graph_, Direction::backward};
  std::vector<bool> uncovered_;
  std::vector<double> pheromone_;
  std::vector<std::size_t> times_taken_;  // By the ant that is walking.
  double mean_step_ = 0;
};

}  // namespace

Answer ant_colony(const Task& task, Budget& budget) { return {Colony{task, budget}.run()}; }

}  // namespace notspot::generator
