#include <algorithm>
#include <catch2/catch.hpp>

#include "generator/goal_set.h"
#include "generator/saved_suite.h"
#include "model/guards/interpreter.h"
#include "tests/generator/brute_force.h"
#include "tests/generator/guarded_model.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using Items = std::set<std::string>;

const std::vector<Criteria> searched_criteria{
    {Criterion::all_border_pairs},
    {Criterion::each_border_once},
    {Criterion::each_limited_transition},
    {Criterion::each_step},
    {Criterion::each_transition},
    {Criterion::each_transition_pair},
    {Criterion::prime_paths},
    {Criterion::all_border_pairs, Criterion::each_limited_transition},
    {Criterion::each_step, Criterion::each_border_once},
    {Criterion::each_transition, Criterion::each_step},
    {Criterion::prime_paths, Criterion::all_border_pairs}};

// Returns the least cost.
std::int64_t check_suite(const StateSearch& search, const Suite& suite) {
  Items covered;
  for (const TestCase& test : suite.tests) {
    const auto items = search.covered_by(test.path);
    REQUIRE(items);
    covered.insert(items->begin(), items->end());
  }
  CHECK(covered == search.feasible());
  const std::int64_t least = search.cheapest_cost();
  CHECK(suite.lower_bound <= least);
  return least;
}

TEST_CASE("with guards or without, goals and proofs agree with a search over all states") {
  std::size_t checked = 0;
  std::size_t narrowed = 0;
  for (Seed seed = 1; seed <= 1500; ++seed) {
    Random random{seed};
    GuardedModel model = random_guarded_model(random, seed % 4 > 0);
    Scenario& scenario = model.scenario;
    set_criteria(scenario, searched_criteria[seed % searched_criteria.size()]);
    if (seed % 3 == 0) scenario.generator.cost = SuiteCost::duration;
    CAPTURE(seed, to_string(criteria_of(scenario)));
    const StateSearch search{model};
    const Zones zones = find_zones(scenario.process, scenario.threshold);
    const GoalSet goals{zones, criteria_of(scenario)};
    const std::vector<CoverageItem> asked = goals.measure(scenario.process, {}).missing;
    Items feasible = search.feasible();
    // A pair of transitions stands for both of them.
    if (scenario.criterion == Criterion::each_transition_pair)
      std::erase_if(feasible, [&](const std::string& item) {
        return item.starts_with("transition ") && std::ranges::count(asked, item) == 0;
      });
    CHECK(Items{asked.begin(), asked.end()} == feasible);
    if (search.feasible().empty() || search.feasible().size() > 12) continue;

    const Suite suite = generate_suite(scenario, zones);
    CHECK(suite.total_cost == check_suite(search, suite));
    CHECK(suite.optimal());
    CHECK(goals.measure(scenario.process, paths_of(suite.tests)).missing.empty());
    ++checked;
    if (!zones.unreachable.guarded_transitions.empty()) ++narrowed;
  }
  CHECK(checked > 800);
  CHECK(narrowed > 80);
}

TEST_CASE("every algorithm obeys the guards and the limit, and brackets the optimum") {
  std::size_t checked = 0;
  for (Seed seed = 1; seed <= 500; ++seed) {
    Random random{seed};
    GuardedModel model = random_guarded_model(random, seed % 4 > 0);
    Scenario& scenario = model.scenario;
    set_criteria(scenario, searched_criteria[seed % searched_criteria.size()]);
    if (seed % 3 == 0) scenario.generator.cost = SuiteCost::duration;
    // The search would take other paths for prime under a limit.
    if (scenario.criterion != Criterion::prime_paths &&
        scenario.criterion != Criterion::each_transition_pair && random.below(3) > 0)
      scenario.generator.max_length = 3 + random.below(6);
    scenario.generator.effort = 0.02;
    const StateSearch search{model};
    if (search.feasible().empty() || search.feasible().size() > 10) continue;
    const Zones zones = find_zones(scenario.process, scenario.threshold);
    for (const Algorithm algorithm :
         {Algorithm::spc, Algorithm::aco, Algorithm::epp, Algorithm::exact}) {
      CAPTURE(seed, to_string(criteria_of(scenario)), to_string(algorithm));
      scenario.generator.algorithm = algorithm;
      check_suite(search, generate_suite(scenario, zones));
    }
    ++checked;
  }
  CHECK(checked > 200);
}

TEST_CASE("a guard that always holds changes no optimum") {
  const Scenario donor = scenario_from(
      "process: {start: a, steps: {a: {}, b: {}}, transitions: [{from: a, to: b, when: 'true'}]}");
  std::size_t checked = 0;
  for (Seed seed = 1; seed <= 300; ++seed) {
    CAPTURE(seed);
    Random random{seed};
    Scenario scenario = random_scenario(random);
    scenario.criterion = Criterion::each_border_visited;
    scenario.process.transitions.front().when = donor.process.transitions.front().when;
    const Zones zones = find_zones(scenario.process, scenario.threshold);
    if (zones.zones.empty() || goals_of(zones, scenario.criterion).size() > 9) continue;
    const Suite suite = generate_suite(scenario, zones);
    CHECK(fault_in(scenario, zones, suite).empty());
    CHECK(suite.total_cost == cheapest_suite(scenario, zones).cost);
    ++checked;
  }
  CHECK(checked > 100);
}

TEST_CASE("the prime paths of a loop with a branch are those of the definition") {
  const Scenario scenario = scenario_from(sketch("S->A->E, A->B->A"));
  const Zones zones = find_zones(scenario.process, scenario.threshold);
  const auto asked = measure_coverage(scenario.process, zones, Criterion::prime_paths, {}).missing;
  CHECK(Items{asked.begin(), asked.end()} == Items{"path S -> A -> E", "path S -> A -> B",
                                                   "path A -> B -> A", "path B -> A -> B",
                                                   "path B -> A -> E"});
}

TEST_CASE("too many prime paths are refused with the limit") {
  Random random{1};
  const Scenario scenario = street_grid(6, 3, random);
  const Zones zones = find_zones(scenario.process, scenario.threshold);
  CHECK_THAT(error_from([&] { goals_of(zones, Criterion::prime_paths); }),
             Catch::Contains("over the limit of 20000 prime paths"));
}

TEST_CASE("a random walk obeys the guards, spends its budget and follows its seed") {
  std::size_t differing = 0;
  for (Seed seed = 1; seed <= 100; ++seed) {
    CAPTURE(seed);
    Random random{seed};
    GuardedModel model = random_guarded_model(random, true);
    Scenario& scenario = model.scenario;
    scenario.criterion = Criterion::random_walk;
    scenario.generator = {.max_length = 12, .walk_steps = 60};
    const StateSearch search{model};
    const Zones zones = find_zones(scenario.process, scenario.threshold);
    const Suite suite = generate_suite(scenario, zones, {.seed = seed});
    if (suite.tests.empty()) continue;
    for (const TestCase& test : suite.tests) CHECK(search.covered_by(test.path));
    CHECK(count_steps(suite.tests) <= 60);
    CHECK(count_steps(suite.tests) > 60 - 12);
    CHECK_FALSE(suite.optimal());
    const auto paths = [&](Seed own) {
      return paths_of(generate_suite(scenario, zones, {.seed = own}).tests);
    };
    CHECK(paths(seed) == paths_of(suite.tests));
    if (paths(seed + 1) != paths(seed)) ++differing;
  }
  CHECK(differing > 40);
}

const std::string three_tries = R"(
process:
  start: S
  variables: {tries: 0}
  steps: {S: {}, ask: {outage: 0.9}, E: {}}
  transitions:
    - S -> ask
    - {from: ask, to: ask, set: "tries++"}
    - {from: ask, to: E, when: "tries >= 3"}
)";

TEST_CASE("a saved test case that breaks a guard is obsolete, with the values") {
  const Scenario scenario = scenario_from(three_tries);
  const SuiteReview review = review_suite(scenario, find_zones(scenario.process, 0.5),
                                          {{{"T1", {"S", "ask", "ask", "E"}}}});
  CHECK(review.tests.at(0).reason ==
        "after its step 3, ask -> E needs 'tries >= 3', but tries = 1");
}

TEST_CASE("a counter that only rises needs no bound") {
  const Scenario scenario = scenario_from(three_tries);
  const Zones zones = find_zones(scenario.process, 0.5);
  CHECK(zones.walkable->is_whole());
  CHECK_THAT(zones.walkable->notes.at(0), Catch::Contains("'tries'"));
  const Suite suite = generate_suite(scenario, zones);
  CHECK(suite.total_cost == 6);
  CHECK(suite.optimal());
}

TEST_CASE("what lies past the bound of a counter is undecided, and never infeasible") {
  const Scenario scenario = scenario_from(R"(
process:
  start: S
  variables: {other: 0, items: 0}
  steps: {S: {}, far: {outage: 0.9}, near: {outage: 0.9}, E: {}}
  transitions:
    - {from: S, to: S, id: add, set: "items++"}
    - {from: S, to: S, id: drop, when: "items > other", set: "items--"}
    - {from: S, to: near, when: "items == 2"}
    - {from: S, to: far, when: "items == 5000000"}
    - near -> E
    - far -> E
)");
  const Zones zones = find_zones(scenario.process, 0.5);
  CHECK(zones.unreachable.limited_steps.empty());
  CHECK_THAT(explain_bound(zones), Catch::StartsWith("bound reached on 'items'"));
  const Suite suite = generate_suite(scenario, zones);
  CHECK(suite.undecided == std::vector<std::string>{"pair far -> far"});
  CHECK(suite.total_cost == 5);
  CHECK_FALSE(guards::find_broken_guard(scenario.process, suite.tests.at(0).path));
}

}  // namespace
}  // namespace notspot::testing
