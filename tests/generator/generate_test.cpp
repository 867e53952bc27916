#include "generator/generate.h"

#include <catch2/catch.hpp>

#include "base/text/text.h"
#include "generator/thresholds.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using Lines = std::vector<std::string>;

struct Made {
  explicit Made(const std::string& yaml, const Lines& overrides = {})
      : scenario{scenario_from(yaml, overrides)},
        zones{find_zones(scenario.process, scenario.threshold)},
        suite{generate_suite(scenario, zones)} {}

  Lines paths() const {
    Lines lines;
    for (const TestCase& test : suite.tests)
      lines.push_back(joined(step_names(scenario.process, test.path.steps), " "));
    std::sort(lines.begin(), lines.end());
    return lines;
  }

  Scenario scenario;
  Zones zones;
  Suite suite;
};

// Two entries and two exits around one middle step.
const std::string bow_tie = sketch("S->A*->M*->X*->E, S->B*->M*->Y*->E");

TEST_CASE("every algorithm gets the cases right that tripped other generators") {
  const Lines choice{GENERATE(as<std::string>{}, "generator=spc", "generator=aco", "generator=epp",
                              "generator=exact"),
                     GENERATE(as<std::string>{}, "criterion=each-border-once",
                              "criterion=all-border-pairs", "criterion=each-border-visited")};
  CAPTURE(choice);
  const auto paths = [&](const std::string& model, Lines more = {}) {
    more.insert(more.end(), choice.begin(), choice.end());
    return Made{sketch(model), more}.paths();
  };
  CHECK(paths("S->A, A->A, A->E, X->Z*, Z*->E").empty());
  CHECK(paths("S->A*, A*->B, B->C, C->B, S->D*, D*->E") == Lines{"S D E"});
  CHECK(paths("A*->B, B->Z*, Z*->E", {"process.start=B"}) == Lines{"B Z E"});
  CHECK(paths("S->A, A->B*, B*->A", {"process.ends=[A]"}) == Lines{"S A B A"});
  CHECK(paths("S->Z*, Z*->A, A->B, B->E") == Lines{"S Z A B E"});
  CHECK(paths("S->X, X->Z*, Z*->X, X->E") == Lines{"S X Z X E"});
  CHECK(paths("S*->E*") == Lines{"S E"});
}

TEST_CASE("the criteria ask for different suites") {
  CHECK(Made{bow_tie}.paths() == Lines{"S A M X E", "S A M Y E", "S B M X E", "S B M Y E"});
  CHECK(Made{bow_tie, {"criterion=each-border-once"}}.suite.total_cost == 10);

  // B is an entry. A path through A visits it, but does not enter there.
  const std::string side_door = sketch("S->A*->B*->E, S->B*");
  CHECK(Made{side_door, {"criterion=each-border-once"}}.paths() == Lines{"S A B E", "S B E"});
  CHECK(Made{side_door, {"criterion=each-border-visited"}}.paths() == Lines{"S A B E"});
}

TEST_CASE("coverage counts whole crossings only") {
  const Made made{sketch("S->A*->B*->E, S->B*")};
  const Process& process = made.scenario.process;
  const std::vector<Path> paths{path_of(process, "S A B E")};
  const Coverage pairs = measure_coverage(process, made.zones, Criterion::all_border_pairs, paths);
  CHECK(pairs.covered == Lines{"pair A -> B"});
  CHECK(pairs.missing == Lines{"pair B -> B"});
  CHECK(items_covered(process, made.zones, Criterion::each_border_once, paths[0]) ==
        Lines{"entry A", "exit B"});
  CHECK(items_covered(process, made.zones, Criterion::each_border_visited, paths[0]) ==
        Lines{"entry A", "entry B", "exit B"});
}

TEST_CASE("SPC takes the nearest crossing, and a portfolio keeps the cheapest") {
  // Near is nearest, but from there Far is out of reach. By way of Far, one test case has both.
  const std::string model = sketch("S->Near*->E, S->A->Far*->B->Near*");
  CHECK(Made{model, {"generator=spc"}}.paths() == Lines{"S A Far B Near E", "S Near E"});

  const Made made{model, {"generator.portfolio=[spc, exact, aco]"}};
  CHECK(made.paths() == Lines{"S A Far B Near E"});
  CHECK(made.suite.found_by == Algorithm::exact);
  CHECK(made.suite.attempts.at(0).cost == 9);
  CHECK(made.suite.attempts.at(1).cost == 6);
  CHECK(made.suite.attempts.at(2).status == Attempt::Status::skipped);
}

TEST_CASE("a tie goes to the earlier algorithm") {
  // Balance alone misses the way out to the loop and back, so neither result is proven.
  const std::string model = sketch("S->A->E, A->B->C->Z*->C->B->A");
  const Made made{model, {"generator.portfolio=[epp, spc]"}};
  REQUIRE(made.suite.attempts.at(1).cost == made.suite.attempts.at(0).cost);
  CHECK(made.suite.found_by == Algorithm::epp);
}

TEST_CASE("EPP joins the requirements that overlap, and no others") {
  // One transition leads from the crossing A to the crossing B.
  const Made adjacent{sketch("S->A*->E, S->B*->E, A*->B*"),
                      {"generator=epp", "process.transitions[5].outage=0"}};
  CHECK(adjacent.paths() == Lines{"S A B E"});
  const std::string apart = sketch("S->H->A*->H->B*->H->E");
  CHECK(Made{apart, {"generator=epp"}}.paths() == Lines{"S H A H E", "S H B H E"});
}

TEST_CASE("the duration can be minimised instead of the steps") {
  const std::string model = sketch("S->Slow->Z*->E, S->A->B->Z*");
  const std::string slow = "process.steps.Slow.duration=10min";
  CHECK(Made{model, {slow}}.paths() == Lines{"S Slow Z E"});
  const Made quick{model, {slow, "generator.cost=duration"}};
  CHECK(quick.paths() == Lines{"S A B Z E"});
  CHECK(Duration{quick.suite.lower_bound} == std::chrono::seconds{150});
  CHECK(Made{model, {slow, "generator.cost=duration", "generator.max-length=4"}}.paths() ==
        Lines{"S Slow Z E"});
}

TEST_CASE("a limit on length splits test cases, and names what cannot fit") {
  const std::string model = sketch("S->H->A*->H->B*->H->E, H->P->Q->C*->H");
  const Made made{model, {"generator.max-length=5"}};
  CHECK(made.paths() == Lines{"S H A H E", "S H B H E"});
  CHECK(made.suite.optimal());
  REQUIRE(made.suite.too_long.size() == 1);
  CHECK(made.suite.too_long[0].item == "pair C -> C");
  CHECK(made.suite.too_long[0].steps_needed == 7);
}

TEST_CASE("kept test cases stay, and new ones get new ids") {
  const Made made{bow_tie};
  const Path kept = path_of(made.scenario.process, "S A M Y E");
  const Suite suite =
      generate_suite(made.scenario, made.zones, {.keep = {{"T6", kept}}, .retired_ids = {"T7"}});
  Lines ids;
  for (const TestCase& test : suite.tests) ids.push_back(test.id);
  CHECK(ids == Lines{"T6", "T8", "T9", "T10"});
  CHECK(suite.tests[0].path == kept);
  CHECK(suite.lower_bound == 20);
  CHECK(suite.total_cost == 20);
}

TEST_CASE("a very long process needs no deep recursion") {
  Scenario scenario;
  constexpr std::size_t size = 100'000;
  for (StepId step = 0; step < size; ++step) {
    scenario.process.steps.push_back({.outage = step % 10 == 5 ? 0.9 : 0});
    if (step > 0) scenario.process.transitions.push_back({step - 1, step});
  }
  scenario.process.ends = {size - 1};
  const Suite suite = generate_suite(scenario, find_zones(scenario.process, 0.5));
  CHECK(count_steps(suite.tests) == size);
  CHECK(suite.optimal());
}

TEST_CASE("the thresholds are the outages of what can be reached") {
  const Scenario scenario = scenario_from(
      sketch("S->A*->E, X->E"), {"process.steps.E.outage=0.2", "process.steps.X.outage=0.7"});
  CHECK(changing_thresholds(scenario.process) == std::vector<double>{0, 0.2, 0.9});
}

TEST_CASE("a threshold at which nothing changes is not shown") {
  // M lies between two limited transitions, so its own outage makes no difference.
  const Scenario scenario =
      scenario_from(sketch("S->A*=>M=>B*->E"), {"process.steps.M.outage=0.4"});
  std::vector<double> shown;
  sweep_thresholds(
      scenario, [] { return GenerateOptions{}; },
      [&](const Zones& zones, const Suite&) { shown.push_back(zones.threshold); });
  CHECK(shown == std::vector<double>{0, 0.9});
}

TEST_CASE("the generator's keys are checked") {
  const auto error = [](const std::string& assignment) {
    return error_from([&] { scenario_from(bow_tie, {assignment}); });
  };
  CHECK_THAT(error("generator.algorithm=exakt"), Catch::Contains("did you mean 'exact'?"));
  CHECK_THAT(error("generator.portfolio=[spc, spc]"), Catch::Contains("names 'spc' twice"));
  CHECK_THAT(error("generator.portfolio=[]"), Catch::Contains("the portfolio is empty"));
  CHECK(error("generator.portfolio=[portfolio]") != "no error");
  CHECK(error("generator.max-length=0") != "no error");
  CHECK(scenario_from(bow_tie, {"generator.aco.ants=3"}).generator.aco.ants == 3);
}

}  // namespace
}  // namespace notspot::testing
