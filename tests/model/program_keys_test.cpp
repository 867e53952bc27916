#include <catch2/catch.hpp>

#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

TEST_CASE("a badly described program is refused, with the place and the cause") {
  const auto [program, cause] = GENERATE(table<std::string, std::string>({
      {"run: python3 sensor.py", "takes a list of words, as no shell reads it"},
      {"run: []", "names no command"},
      {"run: [a], log: ../shared.log", "must be a file in the working directory"},
      {"run: [a], ready: {port: 70000}", "65535"},
      {"run: [a], events: [{match: '(?<=x)', event: stored}]", "no regular expression"},
      {"run: [a], events: [{match: x, event: stored, id: '${n}'}]", "no group named 'n'"},
      {"run: [a], events: [{match: x, event: stored, source: trcuk}]", "did you mean 'truck'?"},
      {"run: [a], events: [{match: x, event: stored, from: log}]", "a pattern for no log"},
      {"run: [a], pass-env: [KEY=hunter2]", "'KEY' is not just a variable's name"},
  }));
  const std::string yaml = "devices: {truck: {link: plain, programs: [{" + program + "}]}}\n";
  CHECK_THAT(
      error_from([&] { scenario_from(yaml + sketch("S->A*->E")); }),
      Catch::StartsWith("test.yaml:1:") && Catch::Contains(cause) && !Catch::Contains("hunter2"));
}

}  // namespace
}  // namespace notspot::testing
