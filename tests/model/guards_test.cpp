#include <catch2/catch.hpp>

#include "model/guards/interpreter.h"
#include "model/guards/parser.h"
#include "model/zones.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

const std::vector<guards::Variable> three_variables{
    {"n", 5.0}, {"on", true}, {"mode", std::string{"idle"}}};
const guards::Values their_values{5.0, true, std::string{"idle"}};

std::string value_of(const std::string& text) {
  return guards::to_string(
      guards::evaluate(guards::parse_guard(text, three_variables, {}).test, their_values));
}

std::string with_guarded_way(const std::string& keys, const std::string& variables = "{n: 0}") {
  return "process:\n  start: a\n  variables: " + variables +
         "\n  steps: {a: {}, b: {}}\n  transitions:\n    - from: a\n      to: b\n      " + keys;
}

TEST_CASE("expressions have the values that JavaScript gives them") {
  CHECK(value_of("1 + 2 * 3 - 4") == "3");
  CHECK(value_of("10 - 3 - 2") == "5");
  CHECK(value_of("n / 2") == "2.5");
  CHECK(value_of("-n % 3") == "-2");
  CHECK(value_of("n / 0 > 1000") == "true");
  CHECK(value_of("n % 0 >= 0 || n % 0 < 0") == "false");
  CHECK(value_of("!on || n >= 5 && n != 5") == "false");
  CHECK(value_of("!n == 0") == "true");
  CHECK(value_of("on == 1") == "true");
  CHECK(value_of("on === 1") == "false");
  CHECK(value_of("0 || n") == "5");
  CHECK(value_of("3 > 2 > 1") == "false");
  CHECK(value_of("mode + 'r' == \"idler\" && mode < 'j'") == "true");
}

TEST_CASE("an action runs its statements in order") {
  guards::Values values = their_values;
  guards::run_action(guards::parse_action("n++; ++n; n -= 3; on = n == 4; n--;; mode += '!';",
                                          three_variables, {}),
                     three_variables, values);
  CHECK(values == guards::Values{3.0, true, std::string{"idle!"}});
}

TEST_CASE("a faulty guard, action or variable is refused with its place and cause") {
  using Catch::Contains;
  const auto error = [](const std::string& keys, const std::string& variables = "{tries: 0}") {
    return error_from([&] { scenario_from(with_guarded_way(keys, variables)); });
  };
  CHECK_THAT(error("when: trys < 3"), Contains(":8:13:") && Contains("did you mean 'tries'?"));
  CHECK_THAT(error("when: tries = 3"), Contains("compare with =="));
  CHECK_THAT(error("when: tries <"), Contains("expected a value at the end"));
  CHECK_THAT(error("when: (tries"), Contains("expected ')'"));
  CHECK_THAT(error("when: ready()"), Contains("there are no functions"));
  CHECK_THAT(error("when: tries == 'x'"), Contains("a text on one side only"));
  CHECK_THAT(error("when: " + std::string(100, '(')), Contains("nested more than"));
  CHECK_THAT(error("set: tries"), Contains("expected '='"));
  CHECK_THAT(error("set: tries = 'x'"), Contains("starts as no text"));
  // YAML would drop the negation from each, silently.
  for (const std::string guard : {"!tries", "! tries", "!tries && tries"})
    CHECK_THAT(error("when: " + guard), Contains("put the expression in quotes"));
  CHECK_THAT(error("", "{tries: 0.5}"), Contains("takes a whole number"));
  CHECK_THAT(error("", "{signed-in: false}"), Contains("cannot be called 'signed-in'"));
  CHECK_THAT(error("when: tries\n    - a -> b"), Contains("with another 'when'"));
}

TEST_CASE("the guard comes first, then the transition's action, then the step's") {
  const Scenario scenario = scenario_from(R"(
process:
  start: a
  variables: {n: 1}
  steps: {a: {set: "n += 1"}, b: {set: "n = n * 10"}, right: {}, wrong: {}}
  transitions:
    - {from: a, to: b, when: "n == 2", set: "n += 1"}
    - {from: b, to: right, when: "n == 30"}
    - {from: b, to: wrong, when: "n != 30"}
)");
  const Unreachable out = find_zones(scenario.process, 0.5).unreachable;
  CHECK(part_names(scenario.process, out.guarded_steps, out.guarded_transitions) ==
        std::vector<std::string>{"wrong", "b -> wrong"});
}

TEST_CASE("a guard makes a pair infeasible whose entry and exit are not") {
  const Scenario scenario = scenario_from(R"(
devices: {d: {link: plain, outage: 0.9}}
process:
  start: S
  variables: {door: ""}
  steps: {S: {outage: 0}, a: {set: door = 'a'}, b: {set: door = 'b'}, hall: {}, x: {}, y: {}}
  transitions:
    - S -> a -> hall -> x
    - S -> b -> hall
    - {from: hall, to: y, when: door == 'b'}
)");
  CHECK(find_zones(scenario.process, 0.5).zones.at(0).pairs ==
        std::vector<BorderPair>{{1, 4}, {2, 4}, {2, 5}});
}

TEST_CASE("a counter is cut off only where its exact value cannot matter") {
  const auto reaches_end = [](const std::string& first, const std::string& set,
                              const std::string& when) {
    const Scenario scenario = scenario_from(with_guarded_way(
        "when: \"" + when + "\"\n    - {from: a, to: a, when: 'k < 20', set: 'k++; " + set + "'}",
        "{n: " + first + ", k: 0, m: 0}"));
    return !unfold(scenario.process).steps.empty();
  };
  CHECK_FALSE(reaches_end("0", "n++", "n < 0"));
  CHECK_FALSE(reaches_end("0", "n += 2", "n == 7"));
  CHECK(reaches_end("0", "n += 2", "n == 8"));
  CHECK(reaches_end("0", "n++", "n % 10 == 9"));
  CHECK(reaches_end("0", "n++; m = n", "m == 15"));
  CHECK(reaches_end("0", "n--", "-12 == n"));
  CHECK(reaches_end("15", "n--", "!n"));
  CHECK(reaches_end("0", "n += 3; n -= 2", "n == 9"));
  CHECK(reaches_end("0", "n++", "(n || 0) + 0 == 17"));
}

TEST_CASE("a text that grows without end is named") {
  const Scenario scenario = scenario_from(
      with_guarded_way("when: s == ''\n    - {from: a, to: a, set: s += s}", "{s: x}"));
  CHECK_THAT(error_from([&] { unfold(scenario.process); }),
             Catch::Contains("bound reached on 's'"));
}

}  // namespace
}  // namespace notspot::testing
