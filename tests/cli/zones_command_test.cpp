#include <catch2/catch.hpp>

#include "tests/support/program.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

SubprocessResult zones_of(const std::string& yaml, std::vector<std::string> options = {}) {
  const TempDir folder;
  folder.write("model.yaml", yaml);
  options.insert(options.begin(), {"zones", "model.yaml"});
  return run_notspot(options, folder.path());
}

TEST_CASE("zones lists each zone, and what is unreachable") {
  CHECK(zones_of(sketch("S->A*->B*->E, A->E, S->X*->Y->X")).out == R"(model: 6 steps, 7 transitions
1 zone at threshold 0.5, with 2 feasible pairs of entry and exit

Zone 1
  steps    A, B
  entries  A
  exits    A, B
  pairs    from A to A, B

1 limited step unreachable, so never tested: X
Reaching no end: X, Y
)");
}

TEST_CASE("zones --json is one document") {
  std::string json = zones_of(sketch("S->A*->B*->E, X*->E"), {"--json"}).out;
  std::erase_if(json, [](char c) { return c == ' ' || c == '\n'; });
  CHECK(json ==
        R"({"name":"model","threshold":0.5,"steps":5,"transitions":4,)"
        R"("zones":[{"steps":["A","B"],"entries":["A"],"exits":["B"],"pairs":[["A","B"]]}],)"
        R"("unreachable":["X"],"cut_off":["X"],"dead_ends":[]})");
}

TEST_CASE("zones says when there is none") {
  const SubprocessResult result = zones_of(sketch("S->A*->E"), {"--threshold", "95%"});
  CHECK(result.status == 0);
  CHECK_THAT(result.out,
             Catch::Contains("no zone at threshold 0.95: the highest outage is 0.9 (A)"));
}

TEST_CASE("bad input and bad usage exit 2, with nothing on standard output") {
  const std::string model = sketch("S->A*->E");
  const auto [result, message] = GENERATE_REF(table<SubprocessResult, std::string>({
      {zones_of("nme: x\n" + model, {"--json"}), "model.yaml:1:1: error: unknown key 'nme'"},
      {zones_of(model, {"--threshold", "2"}), "'--threshold' takes a probability"},
      {zones_of(model, {"--jsno"}), "did you mean '--json'?"},
      {run_notspot({"zone"}), "did you mean 'zones'?"},
      {run_notspot({"zones"}), "SCENARIO is required"},
  }));
  CHECK(result.status == 2);
  CHECK(result.out.empty());
  CHECK_THAT(result.err, Catch::Contains(message));
}

}  // namespace
}  // namespace notspot::testing
