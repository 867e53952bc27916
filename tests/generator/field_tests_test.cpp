#include "generator/field_tests.h"

#include <catch2/catch.hpp>

#include "base/text/text.h"
#include "tests/support/field.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

std::vector<std::string> field_paths(const std::string& top,
                                     const std::vector<std::string>& overrides) {
  const Scenario scenario = scenario_with(top + "\n" + sketch("S->A->B->E, S->C->E, S->E, X->E"),
                                          {{"t", "10,20\n"}, {"calm", "5\n"}}, overrides);
  std::vector<std::string> paths;
  for (const TestCase& test : field_tests(scenario, find_zones(scenario.process, 0.5)))
    paths.push_back(joined(step_names(scenario.process, test.path.steps), " "));
  std::ranges::sort(paths);
  return paths;
}

TEST_CASE("without a zone, a trace is played along paths through every step") {
  using Paths = std::vector<std::string>;
  CHECK(field_paths("devices: {d: {link: {trace: t}}}", {}) == Paths{"S A B E", "S C E"});
  CHECK(field_paths("devices: {d: {link: {trace: calm}}}", {}).empty());
  CHECK(field_paths("", {}).empty());
}

TEST_CASE("without a zone, geometry is tested on each way that meets an outage") {
  using Paths = std::vector<std::string>;
  const std::string site = "devices: {d: {link: wifi, at: [0, 0]}}\nstations: {a: [0, 0]}";
  CHECK(field_paths(site, {"process.steps.C.at=[200, 0]"}) == Paths{"S C E"});
  CHECK(field_paths(site, {"process.steps.E.at=[200, 0]"}) == Paths{"S A B E", "S C E", "S E"});
}

}  // namespace
}  // namespace notspot::testing
