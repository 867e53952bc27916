#include <algorithm>
#include <catch2/catch.hpp>
#include <numeric>

#include "generator/exact/branch_and_cut.h"
#include "generator/exact/connect.h"
#include "generator/exact/tour_search.h"
#include "tests/generator/brute_force.h"

namespace notspot::testing {
namespace {

constexpr std::array every_criterion{Criterion::all_border_pairs, Criterion::each_border_once,
                                     Criterion::each_border_visited};
constexpr std::array every_algorithm{Algorithm::spc, Algorithm::aco, Algorithm::epp,
                                     Algorithm::exact, Algorithm::portfolio};

// Returns how many of the models had a zone.
std::size_t for_random_models(Seed seeds,
                              const std::function<void(Scenario&, const Zones&, Random&)>& check) {
  std::size_t checked = 0;
  for (Seed seed = 1; seed <= seeds; ++seed) {
    Random random{seed};
    Scenario scenario = random_scenario(random);
    scenario.criterion = every_criterion[seed % 3];
    scenario.generator.cost = seed % 2 == 0 ? SuiteCost::steps : SuiteCost::duration;
    scenario.generator.effort = 0.005;
    const Zones zones = find_zones(scenario.process, scenario.threshold);
    if (zones.zones.empty() || goals_of(zones, scenario.criterion).size() > 9) continue;
    CAPTURE(seed);
    check(scenario, zones, random);
    ++checked;
  }
  return checked;
}

void check_against(const Cheapest& cheapest, const Scenario& scenario, const Zones& zones,
                   const Suite& suite) {
  REQUIRE(fault_in(scenario, zones, suite).empty());
  const Coverage coverage =
      measure_coverage(scenario.process, zones, scenario.criterion, paths_of(suite.tests));
  CHECK(coverage.covered.size() == cheapest.goals_met);
  CHECK(coverage.missing.size() == suite.too_long.size());
  CHECK(suite.lower_bound <= cheapest.cost);
  CHECK(suite.total_cost >= cheapest.cost);
}

TEST_CASE("exact finds and proves the optimum of brute force") {
  const std::size_t checked =
      for_random_models(3000, [](Scenario& scenario, const Zones& zones, Random&) {
        scenario.generator.algorithm = Algorithm::exact;
        scenario.generator.effort = 1;
        const Suite suite = generate_suite(scenario, zones);
        check_against(cheapest_suite(scenario, zones), scenario, zones, suite);
        if (scenario.criterion != Criterion::each_border_visited) CHECK(suite.optimal());
      });
  CHECK(checked > 1000);
}

TEST_CASE("exact proves the optimum under a limit on length, where the goals are few") {
  std::size_t made_dearer = 0;
  for (Seed seed = 1; seed <= 40; ++seed) {
    CAPTURE(seed);
    Random random{seed};
    Scenario scenario = street_grid(5, 6, random);
    scenario.criterion = every_criterion[seed % 2];
    const Zones zones = find_zones(scenario.process, scenario.threshold);
    if (goals_of(zones, scenario.criterion).size() > 12) continue;
    const std::int64_t without_limit = generate_suite(scenario, zones).total_cost;
    scenario.generator.max_length = 9 + random.below(5);
    const Suite suite = generate_suite(scenario, zones);
    check_against(cheapest_suite(scenario, zones), scenario, zones, suite);
    CHECK(suite.optimal());
    if (suite.total_cost > without_limit) ++made_dearer;
  }
  CHECK(made_dearer > 15);
}

TEST_CASE("every algorithm covers what fits, and brackets the optimum") {
  const std::size_t checked =
      for_random_models(600, [](Scenario& scenario, const Zones& zones, Random& random) {
        if (random.below(3) > 0) scenario.generator.max_length = 1 + random.below(7);
        const Cheapest cheapest = cheapest_suite(scenario, zones);
        for (const Algorithm algorithm : every_algorithm) {
          CAPTURE(to_string(algorithm));
          scenario.generator.algorithm = algorithm;
          check_against(cheapest, scenario, zones, generate_suite(scenario, zones));
        }
      });
  CHECK(checked > 200);
}

TEST_CASE("a search that is stopped at any moment still gives a whole suite and a true bound") {
  Random random{5};
  Scenario scenario = street_grid(6, 6, random);
  scenario.criterion = Criterion::each_border_once;
  scenario.generator.max_length = GENERATE(15, 99);
  scenario.generator.effort = 0.001;
  const Zones zones = find_zones(scenario.process, scenario.threshold);
  const Cheapest cheapest = cheapest_suite(scenario, zones);
  for (const Algorithm algorithm : every_algorithm) {
    scenario.generator.algorithm = algorithm;
    for (std::size_t stop_at = 0; stop_at < 400; stop_at += 1 + stop_at / 3) {
      CAPTURE(to_string(algorithm), stop_at);
      std::size_t asked = 0;
      const Suite suite =
          generate_suite(scenario, zones, {.should_stop = [&] { return asked++ >= stop_at; }});
      check_against(cheapest, scenario, zones, suite);
      CHECK(suite.interrupted == (asked > stop_at));
    }
  }
}

TEST_CASE("branch and cut alone solves street grids that balance does not") {
  std::size_t needed_cuts = 0;
  for (Seed seed = 1; seed <= 60; ++seed) {
    Random random{seed};
    const Scenario scenario = street_grid(7, 7, random);
    const Zones zones = find_zones(scenario.process, scenario.threshold);
    const generator::Task task{.process = scenario.process,
                               .zones = zones,
                               .goals = goals_of(zones, scenario.criterion),
                               .step_costs = std::vector<generator::Cost>(49, 1)};
    if (task.goals.size() > 8) continue;
    CAPTURE(seed);
    const generator::Network network{task};
    const generator::Core core{network};
    generator::Budget budget{1e9};
    const generator::Connected first = generator::connect_groups(core, budget);
    generator::BranchAndCut search{core, first.flow, first.first_cost, seed};
    search.search(budget);
    const std::int64_t optimum = cheapest_suite(scenario, zones).cost;
    CHECK(core.cost_of(search.best_flow()) == optimum);
    CHECK(search.lower_bound() == optimum);
    if (first.first_cost < optimum) ++needed_cuts;
  }
  CHECK(needed_cuts > 20);
}

TEST_CASE("the tour search alone finds the optimum that branch and cut proves") {
  Random random{GENERATE(range(Seed{1}, Seed{7}))};
  const Scenario scenario = street_grid(11, 24, random);
  const Zones zones = find_zones(scenario.process, scenario.threshold);
  const generator::Task task{.process = scenario.process,
                             .zones = zones,
                             .goals = goals_of(zones, scenario.criterion),
                             .step_costs = std::vector<generator::Cost>(121, 1)};
  const generator::Network network{task};
  const generator::Core core{network};
  generator::Budget budget{1e10};
  const generator::Connected first = generator::connect_groups(core, budget);
  generator::BranchAndCut proof{core, first.flow, first.first_cost, 1};
  proof.search(budget);
  REQUIRE(proof.proven());

  const generator::Legs legs = generator::Legs::measure(network, budget).value();
  generator::Stops in_order(legs.stop_count());
  std::iota(in_order.begin(), in_order.end(), 0);
  const generator::Stops tour = generator::improve_tour(legs, in_order, 0, 1, budget);
  CHECK(std::ranges::is_permutation(tour, in_order));
  CHECK(network.graph().cost_of(legs.walk_through(tour)) == proof.ceiling());
}

TEST_CASE("searches from different seeds prove the same optimum of a larger grid") {
  Random random{GENERATE(range(Seed{1}, Seed{7}))};
  Scenario scenario = street_grid(11, 20, random);
  scenario.criterion = Criterion::each_border_once;
  const Zones zones = find_zones(scenario.process, scenario.threshold);
  const Suite first = generate_suite(scenario, zones, {.seed = 1});
  const Suite second = generate_suite(scenario, zones, {.seed = 2});
  CHECK(fault_in(scenario, zones, first).empty());
  CHECK(first.optimal());
  CHECK(second.optimal());
  CHECK(first.total_cost == second.total_cost);
}

TEST_CASE("the same seed gives the same suite") {
  Random random{3};
  Scenario scenario = street_grid(9, 22, random);
  scenario.generator = {
      .algorithm = GENERATE(from_range(every_algorithm)), .max_length = 30, .effort = 0.003};
  const Zones zones = find_zones(scenario.process, scenario.threshold);
  const auto paths = [&](Seed seed) {
    return paths_of(generate_suite(scenario, zones, {.seed = seed}).tests);
  };
  CHECK(paths(7) == paths(7));
  if (scenario.generator.algorithm == Algorithm::aco) CHECK(paths(7) != paths(8));
}

}  // namespace
}  // namespace notspot::testing
