#include "generator/exact/choice_search.h"

#include <algorithm>

#include "base/lists.h"
#include "generator/completion.h"
#include "generator/exact/branch_and_cut.h"
#include "generator/exact/connect.h"
#include "generator/exact/postman.h"
#include "generator/exact/walks.h"
#include "generator/goal_walks.h"
#include "generator/routes.h"

namespace notspot::generator {
namespace {

constexpr std::size_t rounds_without_gain = 12;
constexpr std::size_t most_nodes_for_proof = 20'000;

Task on_graph(Task task, std::shared_ptr<const GoalGraph> graph) {
  task.graph = std::move(graph);
  task.likely_arcs.clear();
  task.max_length = any_length;
  return task;
}

// Where not all states were listed, a suite that leaves them has at least one long test case.
Cost bound_beyond_graph(const Task& task, Cost bound_within) {
  const StateSpace& space = *task.zones.walkable;
  if (space.is_whole()) return bound_within;
  return std::min(bound_within,
                  static_cast<Cost>(space.whole_up_to + 1) * std::ranges::min(task.step_costs));
}

Cost cost_of_paths(const Task& task, const std::vector<Path>& paths) {
  Cost cost = 0;
  for (const Path& path : paths)
    for (const StepId step : path.steps) cost += task.step_costs[step];
  return cost;
}

class ChoiceSearch {
 public:
  explicit ChoiceSearch(const Task& task) : task_{task} {}

  Answer run(Budget& budget) {
    if (network_.options().empty()) return {};
    if (!network_.has_options() && task_.zones.walkable->is_whole())
      return Postman{task_, network_}.run(budget);
    Budget unlimited_part = budget.part(task_.max_length == any_length ? 1 : 0.3);
    find_cheapest_walk(unlimited_part);
    const std::vector<Walk> routes = routes_of(best_);
    if (!all_fit(task_, network_, routes)) return fit_within_limit(budget);
    require_stops(best_, walks_.stops_on(best_));
    return {test_paths(task_, network_, routes), bound()};
  }

 private:
  Cost cost() const { return network_.graph().cost_of(best_); }
  Cost bound() const { return std::max(relaxed_bound_, bound_beyond_graph(task_, own_bound_)); }
  bool is_settled() const { return cost() <= std::max(relaxed_bound_, own_bound_); }

  void offer(std::optional<Walk> walk) {
    if (walk && network_.graph().cost_of(*walk) <= cost()) best_ = std::move(*walk);
  }

  void find_cheapest_walk(Budget& budget) {
    if (!network_.has_options()) {
      Postman postman{task_, network_};
      best_ = postman.cheapest_walk(budget);
      own_bound_ = postman.bound();
      if (task_.graph->relaxed && bound() < own_bound_) follow_relaxed(budget);
      return;
    }
    best_ = walks_.nearest_first();
    Budget relaxed_part = budget.part(0.3);
    if (task_.graph->relaxed) follow_relaxed(relaxed_part);
    Budget local_part = budget.part(0.35);
    improve(local_part);
    Budget proof_part = budget.part(0.6);
    prove(proof_part);
    if (is_settled() || budget.spent()) return;
    require_stops(best_, walks_.stops_on(best_));
    Budget order_part = budget.part(0.5);
    offer(Postman{task_, network_}.cheapest_walk(order_part));
    improve(budget);
  }

  // The best suite without guards gives a bound, and an order of the goals that is worth a try.
  void follow_relaxed(Budget& budget) {
    Task task = on_graph(task_, task_.graph->relaxed);
    task.goals.clear();
    for (std::size_t i = 0; i < task_.goals.size(); ++i)
      if (network_.fits(network_.goal_arcs()[i])) task.goals.push_back(task_.goals[i]);
    ChoiceSearch relaxed{task};
    Budget part = budget.part(0.6);
    relaxed.find_cheapest_walk(part);
    relaxed_bound_ = relaxed.own_bound_;
    const auto goal_at = [&](std::size_t at) { return relaxed.walks_.goal_at(relaxed.best_[at]); };
    offer(walks_.thread(mapped(relaxed.walks_.stops_on(relaxed.best_), goal_at), budget));
  }

  void require_stops(const Walk& walk, const std::vector<std::size_t>& stops) {
    network_.require(mapped(stops, [&](std::size_t at) { return walk[at]; }));
  }

  std::vector<std::size_t> random_stops(const Walk& walk) {
    const std::size_t origin = random_.below(walk.size());
    return walks_.stops_on(walk, origin,
                           random_.below(2) == 0 ? Direction::forward : Direction::backward);
  }

  // In turn, the best arcs for the order of the goals, and a good order for those arcs.
  void improve(Budget& budget) {
    for (std::size_t idle = 0; idle < rounds_without_gain && !is_settled() && !budget.spent();) {
      const Cost before = cost();
      offer(walks_.rethread(best_, random_stops(best_), budget));
      if (cost() == before && !budget.spent()) {
        require_stops(best_, random_stops(best_));
        const Core core{network_};
        budget.spend(400 * network_.graph().arcs().size());
        const Walk other = closed_walk(network_, core.expand(connect_groups(core, budget).flow));
        offer(other);
        offer(walks_.rethread(other, random_stops(other), budget));
      }
      idle = cost() < before ? 0 : idle + 1;
    }
  }

  void prove(Budget& budget) {
    if (is_settled()) return;
    network_.leave_choices_open();
    const Core core{network_};
    if (budget.spent() || core.graph().node_count() > most_nodes_for_proof) {
      own_bound_ = balance_bound(network_);
      return;
    }
    Connected first = connect_groups(core, budget);
    BranchAndCut proof{core, std::move(first.flow), std::max(first.first_cost, relaxed_bound_),
                       derive_seed(task_.seed, "branch and cut")};
    proof.lower_ceiling(cost());
    proof.search(budget);
    own_bound_ = proof.lower_bound();
    offer(closed_walk(network_, core.expand(proof.best_flow())));
  }

  Answer fit_within_limit(Budget& budget) {
    network_.leave_choices_open();
    own_bound_ = bound_with_limit(task_, network_, std::max(own_bound_, relaxed_bound_));
    const bool is_small = network_.graph().node_count() <= most_nodes_for_proof / task_.max_length;
    network_.require(mapped(walks_.stops_on(best_), [&](std::size_t at) {
      const ArcId arc = best_[at];
      const Walk& others = network_.options()[walks_.goal_at(arc)];
      return network_.fits(arc)
                 ? arc
                 : *std::ranges::find_if(others, [&](ArcId other) { return network_.fits(other); });
    }));
    Budget part = budget.part(is_small ? 0.1 : 1);
    Answer answer = Postman{task_, network_}.run(part);
    if (!network_.has_options()) own_bound_ = std::max(own_bound_, answer.lower_bound);
    complete_paths(task_, answer.paths);
    if (is_small && cost_of_paths(task_, answer.paths) > own_bound_) {
      const Task task =
          on_graph(task_, make_goal_graph(task_.zones, task_.graph->goals, task_.max_length));
      ChoiceSearch counting{task};
      Answer other = counting.run(budget);
      own_bound_ = std::max({own_bound_, counting.own_bound_, other.lower_bound});
      if (cost_of_paths(task_, other.paths) < cost_of_paths(task_, answer.paths))
        answer.paths = std::move(other.paths);
    }
    return {std::move(answer.paths), bound()};
  }

  const Task& task_;
  Network network_{task_};
  const GoalWalks walks_{network_};
  Random random_{derive_seed(task_.seed, "choices")};
  Walk best_;
  Cost own_bound_ = 0;  // Among the walks of this graph.
  Cost relaxed_bound_ = 0;
};

}  // namespace

Answer search_with_choices(const Task& task, Budget& budget) {
  return ChoiceSearch{task}.run(budget);
}

Cost quick_bound_with_choices(const Task& task) {
  const auto bound_on = [](const Task& own) -> Cost {
    Network network{own};
    if (network.options().empty()) return 0;
    network.leave_choices_open();
    return bound_with_limit(own, network, balance_bound(network));
  };
  const Cost bound = bound_beyond_graph(task, bound_on(task));
  if (!task.graph->relaxed) return bound;
  return std::max(bound, bound_on(on_graph(task, task.graph->relaxed)));
}

}  // namespace notspot::generator
