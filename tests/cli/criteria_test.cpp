#include <set>

#include "tests/cli/batch_place.h"

namespace notspot::testing {
namespace {

using Catch::Contains;
using Words = std::vector<std::string>;

const std::string beside_a_zone = "app: {sample: 20s}\n" + sketch("S->Z*->E, S->A->E");
const std::string both_ways =
    R"({"tests": [{"id": "T1", "steps": ["S", "Z", "E"]}, {"id": "T2", "steps": ["S", "A", "E"]}]})";

TEST_CASE("a path that crosses no zone is run, once, and passes nothing by itself") {
  const BatchPlace place{""};
  place.write("s.yaml", beside_a_zone + "\nvary: {outage: [5s, 1min]}\n");
  place.write("both.json", both_ways);
  place.write("dry.json", R"({"tests": [{"id": "T2", "steps": ["S", "A", "E"]}]})");
  const SubprocessResult both = place.notspot({"run", "s.yaml", "--suite", "both.json", "--json"});
  CHECK(both.status == 0);
  std::set<std::string> names;
  const auto document = nlohmann::json::parse(both.out);
  for (const auto& run : document["runs"]) names.insert(run["name"].get<std::string>());
  CHECK(names == std::set<std::string>{"T1@5s", "T1@1min", "T2"});

  const SubprocessResult dry = place.notspot({"run", "s.yaml", "--suite", "dry.json"});
  CHECK(dry.status == 3);
  CHECK_THAT(dry.out, Contains("no run entered 1 limited part: Z"));
}

TEST_CASE("a summary names the inside of a zone that no run entered, and a list covers it") {
  const BatchPlace place{""};
  place.write("s.yaml", "app: {sample: 20s}\n" + sketch("S->a*->b*->E, a*->cold*->b*"));
  CHECK_THAT(place.notspot({"run", "s.yaml"}).out,
             Contains("no run entered 3 limited parts: cold, a -> cold, cold -> b"));
  const SubprocessResult all = place.notspot(
      {"run", "s.yaml", "--set", "criterion=[all-border-pairs, each-limited-transition]"});
  CHECK_THAT(all.out, Contains("executed 4 of 4 goals") && !Contains("no run entered"));
}

TEST_CASE("a study sweeps baselines, lists of criteria and saved suites") {
  const BatchPlace place{
      "sweep: {criterion: [all-border-pairs, each-step, [each-border-once, each-transition]], "
      "suite: [generated, both.json]}\n"};
  place.write("s.yaml", beside_a_zone);
  place.write("both.json", both_ways);
  CHECK(place.batch_json("out")["verdict"] == "pass");
  CHECK_THAT(place.read("out/suites.csv"), Contains("all-border-pairs,generated,1,1,3,") &&
                                               Contains("all-border-pairs,both.json,1,2,6,") &&
                                               Contains("each-step,generated,1,2,6,"));
  CHECK(place.notspot({"compare", "out", "-o", "report.html"}).status == 0);
}

TEST_CASE("what a model leaves out is said by generate, run and the report") {
  const BatchPlace place{""};
  place.write("d.puml",
              "@startuml\nstart\nfork\n:fly [outage=0.9];\nfork again\n:dig;\nend fork\n"
              "stop\n@enduml\n");
  REQUIRE(place.notspot({"import", "d.puml", "-o", "s.yaml"}).status == 0);
  const auto doubt = Contains("some paths may be impossible, since the model leaves out that");
  CHECK_THAT(place.notspot({"generate", "s.yaml"}).out, doubt);
  CHECK_THAT(place.notspot({"generate", "s.yaml", "--format", "csv"}).err, doubt);
  CHECK_THAT(place.notspot({"run", "s.yaml", "--out", "o"}).out, doubt);
  CHECK_THAT(place.read("o/report.html"), doubt);
}

const std::string two_rounds = R"(
app: {sample: 10s, faults: [offline-data-not-cached]}
process:
  start: S
  variables: {rounds: 0}
  steps: {S: {}, lap: {set: rounds++}, Z: {outage: 0.9}, Y: {outage: 0.9}, E: {}}
  transitions:
    - S -> lap -> lap
    - {from: lap, to: Z, when: rounds >= 2}
    - {from: lap, to: Y, when: rounds >= 3}
    - Z -> E
    - Y -> E
)";

TEST_CASE("a failure is shrunk to a path that obeys the guards") {
  const BatchPlace place{""};
  place.write("s.yaml", two_rounds);
  place.write("long.json",
              R"({"tests": [{"id": "T1", "steps": ["S", "lap", "lap", "lap", "lap", "Y", "E"]}]})");
  const auto document = nlohmann::json::parse(
      place.notspot({"run", "s.yaml", "--suite", "long.json", "--shrink", "--json"}).out);
  CHECK(document["runs"][0]["shrunk"]["steps"] == Words{"S", "lap", "lap", "Z", "E"});
}

TEST_CASE("an update keeps the guards, and names one that the logs break") {
  const BatchPlace place{""};
  place.write("s.yaml", two_rounds);
  place.write("log.csv",
              "trip,time,step,online\nA,0,S,1\nA,30,lap,1\nA,60,Z,0\nA,90,E,1\nA,120,E,1\n");
  const SubprocessResult result = place.notspot({"learn", "log.csv", "-o", "s.yaml", "--update"});
  CHECK_THAT(result.err,
             Contains("1 trip broke this guard: lap -> Z needs 'rounds >= 2', but rounds = 1"));
  CHECK_THAT(place.read("s.yaml"), Contains("when: rounds >= 2") && Contains("set: rounds++"));
}

}  // namespace
}  // namespace notspot::testing
