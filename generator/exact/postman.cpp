#include "generator/exact/postman.h"

#include <algorithm>

#include "generator/exact/branch_and_cut.h"
#include "generator/exact/connect.h"
#include "generator/exact/every_split.h"
#include "generator/exact/route_search.h"
#include "generator/exact/tour_search.h"
#include "generator/exact/walks.h"
#include "generator/routes.h"

namespace notspot::generator {
namespace {

Cost cost_of_balance(const Core& core) {
  return core.cost_of(cheapest_flow(flow_arcs(core.graph()), core.supply()).flow);
}

Walk walk_through(const Legs& legs, const std::vector<Stops>& routes) {
  Stops all;
  for (const Stops& route : routes) {
    all.push_back(0);
    all.insert(all.end(), route.begin(), route.end());
  }
  return legs.walk_through(all);
}

}  // namespace

Answer Postman::run(Budget& budget) {
  if (network_.required().empty()) return {};
  Budget unlimited_part = budget.part(task_.max_length == any_length ? 1 : 0.4);
  const Walk walk = cheapest_walk(unlimited_part);
  std::vector<Walk> routes = routes_of(walk);
  if (!all_fit(task_, network_, routes)) routes = fitting_routes(walk, budget);
  return {test_paths(task_, network_, std::move(routes)), bound_};
}

const Legs* Postman::legs(Budget& budget) {
  if (!legs_ && !budget.spent()) legs_ = Legs::measure(network_, budget);
  return legs_ ? &*legs_ : nullptr;
}

// A minimum-cost circulation gives the first bound, and joining its pieces the first suite. Cuts
// then raise the bound, a genetic search improves the order of the required arcs, and branch and
// cut closes the rest of the gap or runs out of work.
Walk Postman::cheapest_walk(Budget& budget) {
  const Core core{network_};
  Connected first = connect_groups(core, budget);
  BranchAndCut proof{core, std::move(first.flow), first.first_cost,
                     derive_seed(task_.seed, "branch and cut")};
  const auto best_of_proof = [&] { return closed_walk(network_, core.expand(proof.best_flow())); };

  Budget root_part = budget.part(0.1);
  proof.tighten_root(root_part);
  Budget short_search = budget.part(0.03);
  proof.search(short_search);

  Walk improved;
  if (const Legs* table = proof.proven() ? nullptr : legs(budget)) {
    Budget tour_part = budget.part(0.9);  // It mostly ends much sooner.
    improved = table->walk_through(improve_tour(*table, table->stops_on(best_of_proof()),
                                                proof.lower_bound(),
                                                derive_seed(task_.seed, "tour"), tour_part));
    proof.lower_ceiling(network_.graph().cost_of(improved));
  }
  proof.search(budget);
  bound_ = proof.lower_bound();
  return core.cost_of(proof.best_flow()) == proof.ceiling() ? best_of_proof() : improved;
}

// A few stops with steps of equal cost are shared out in every way, which is a proof. Otherwise the
// walk is split and then improved, and the bound is usually loose.
std::vector<Walk> Postman::fitting_routes(const Walk& walk, Budget& budget) {
  bound_ = bound_with_limit(task_, network_, bound_);
  std::vector<Walk> split = split_to_fit(network_, walk, task_.max_length);
  const Legs* table = legs(budget);
  if (!table) return split;
  if (std::ranges::all_of(task_.step_costs, [](Cost cost) { return cost == 1; })) {
    if (const auto shortest = shortest_split(*table, task_.max_length, budget)) {
      const Walk whole = walk_through(*table, *shortest);
      bound_ = network_.graph().cost_of(whole);
      return routes_of(whole);
    }
  }

  std::vector<Stops> routes;
  std::vector<bool> placed(table->stop_count());
  placed[0] = true;
  for (const Walk& route : split) {
    routes.emplace_back();
    for (const Stop stop : table->stops_on(route)) {
      if (!placed[stop]) routes.back().push_back(stop);
      placed[stop] = true;
    }
  }
  routes = improve_routes(*table, routes, task_.max_length, bound_,
                          derive_seed(task_.seed, "routes"), budget);
  return routes_of(walk_through(*table, routes));
}

bool all_fit(const Task& task, const Network& network, const std::vector<Walk>& routes) {
  return std::ranges::all_of(routes, [&](const Walk& route) {
    return network.graph().length_of(route) <= task.max_length;
  });
}

Cost balance_bound(const Network& network) { return cost_of_balance(Core{network}); }

Cost bound_with_limit(const Task& task, const Network& network, Cost bound) {
  if (task.max_length == any_length) return bound;
  const Cost dearest_step = *std::max_element(task.step_costs.begin(), task.step_costs.end());
  if (dearest_step == 0) return bound;
  const auto limit = static_cast<Cost>(task.max_length);
  for (Amount tests = 1;;) {
    const Amount needed = (bound / dearest_step + limit - 1) / limit;
    if (needed <= tests) return bound;
    tests = needed;
    bound = std::max(bound, cost_of_balance(Core{network, tests}));
  }
}

}  // namespace notspot::generator
