#include "generator/saved_suite.h"

#include <catch2/catch.hpp>

#include "tests/support/places.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

const std::string two_keys = R"(
process:
  start: S
  steps: {S: {}, Z: {outage: 0.9}, A: {}, E: {}}
  transitions:
    - {from: S, to: Z, id: mouse}
    - {from: S, to: Z, id: key}
    - Z -> A -> E
    - S -> E
)";

std::string why_obsolete(const SavedTest& test, const std::vector<std::string>& overrides = {}) {
  const Scenario scenario = scenario_from(two_keys, overrides);
  const Zones zones = find_zones(scenario.process, scenario.threshold);
  return review_suite(scenario, zones, {{test}}).tests.at(0).reason;
}

TEST_CASE("each way to become obsolete has its reason") {
  const SavedTest good{"T1", {"S", "Z", "A", "E"}, {"key", "Z -> A", "A -> E"}};
  CHECK(why_obsolete(good).empty());
  CHECK(why_obsolete({"T1", {"S", "Q"}}) == "its step 2, 'Q', is no longer in the model");
  CHECK(why_obsolete({"T1", {"S", "A"}}) ==
        "after its step 1, the transition S -> A is no longer in the model");
  CHECK(why_obsolete({"T1", {"S", "Z"}, {"voice"}}) ==
        "after its step 1, the transition S -> Z (voice) is no longer in the model");
  CHECK(why_obsolete({"T1", {"S", "Z"}}) ==
        "after its step 1, it does not say which of the transitions S -> Z it takes");
  CHECK(why_obsolete(good, {"process.start=Z"}) ==
        "it begins at 'S', but the process starts at 'Z'");
  CHECK(why_obsolete(good, {"process.ends=[A]"}) == "it stops at 'E', which is not an end");
  const SavedTest crossing{"T1", good.steps, good.transitions, {{2, 2}}};
  CHECK(why_obsolete(crossing, {"threshold=0.9"}) == "it crosses no zone at threshold 0.9");
  CHECK(why_obsolete(crossing, {"threshold=0.9", "criterion=each-step"}).empty());
  CHECK(why_obsolete({"T1", {"S", "E"}}).empty());
  CHECK(why_obsolete(good, {"generator.max-length=3"}) == "it has 4 steps, and the limit is 3");
}

TEST_CASE("an obsolete test case covers nothing") {
  const Scenario scenario = scenario_from(two_keys);
  const SuiteReview review = review_suite(scenario, find_zones(scenario.process, 0.5),
                                          {{{"T1", {"S", "Z", "A"}, {"key", "Z -> A"}}}});
  CHECK(review.coverage.missing == std::vector<std::string>{"pair Z -> Z"});
  CHECK_FALSE(review.up_to_date());
}

TEST_CASE("a valid test case whose crossings have moved is pointed out") {
  const auto moved = [](const std::vector<std::string>& overrides) {
    const Scenario scenario = scenario_from(sketch("S->Z*->A->E"), overrides);
    const SavedTest test{"T1", {"S", "Z", "A", "E"}, {}, {{2, 2}}};
    return review_suite(scenario, find_zones(scenario.process, 0.5), {{test}})
        .tests.at(0)
        .crossings_moved;
  };
  CHECK_FALSE(moved({}));
  CHECK(moved({"process.steps.A.outage=0.9"}));
}

TEST_CASE("a file that is no suite is refused with the cause") {
  const TempDir folder;
  const auto error = [&](const std::string& text) {
    return error_from([&] { read_saved_suite(folder.write("s.json", text)); });
  };
  using Catch::Contains;
  CHECK(error("\xEF\xBB\xBF{\"tests\":\r\n[{\"id\": \"T1\", \"steps\": [\"S\"]}]}") == "no error");
  CHECK_THAT(error("{\n  \"tests\": ?"), Contains("s.json:2:12: error: this is not valid JSON"));
  CHECK(error(R"({"tests": [{"id": "T1", "steps": ["S"], /* [ " */ "crossings":
                   [{"link_goes_down": 1.0, "link_comes_back": 1}]}]})") == "no error");
  CHECK_THAT(error(R"({"format": "1", "tests": []})"), Contains("must be a number"));
  CHECK_THAT(error(""), Contains("the JSON ends too soon"));
  CHECK_THAT(error("[1e999]"), Contains("too large"));
  CHECK_THAT(error(std::string(100'000, '[')),
             Contains("s.json:1:65: error: this is nested more than 64 deep"));
  CHECK_THAT(error("[]"), Contains("no list of 'tests'"));
  CHECK_THAT(error(R"({"format": 2, "tests": []})"), Contains("in format 2"));
  CHECK_THAT(error(R"({"overrides": ["app.faults=[]"], "tests": []})"),
             Contains("may override only"));
  CHECK_THAT(error(R"({"tests": [{"steps": ["S"]}]})"), Contains("number 1 has no 'id'"));
  CHECK_THAT(error(R"({"tests": [{"id": "../x", "steps": ["S"]}]})"),
             Contains("cannot have the id"));
  CHECK_THAT(error(R"({"tests": [{"id": "T1", "steps": [7]}]})"), Contains("a list of strings"));
  CHECK_THAT(error(R"({"tests": [{"id": "T1", "steps": ["S"], "transitions": ["x"]}]})"),
             Contains("T1 has 1 step but 1 transition"));
  CHECK_THAT(error(R"({"tests": [{"id": "T1", "steps": ["S"], "crossings": [7]}]})"),
             Contains("needs a step's number"));
  CHECK_THAT(error(R"({"tests": [{"id": "T1", "steps": ["S"]}, {"id": "T1"}]})"),
             Contains("two test cases have the id 'T1'"));
}

}  // namespace
}  // namespace notspot::testing
