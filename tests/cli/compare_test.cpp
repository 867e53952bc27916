#include <catch2/catch.hpp>
#include <regex>

#include "tests/cli/batch_place.h"

namespace notspot::testing {
namespace {

nlohmann::json compared(const BatchPlace& place, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"compare", "--json"});
  const SubprocessResult result = place.notspot(arguments);
  INFO(result.err);
  REQUIRE(result.status == 0);
  return nlohmann::json::parse(result.out).at("tables");
}

// The one row that has these cells.
nlohmann::json row_with(const nlohmann::json& table, const nlohmann::json& cells) {
  std::vector<nlohmann::json> found;
  for (const nlohmann::json& row : table) {
    nlohmann::json merged = row;
    merged.update(cells);
    if (merged == row) found.push_back(row);
  }
  INFO(cells << " in " << table);
  REQUIRE(found.size() == 1);
  return found[0];
}

TEST_CASE("compare gives curves, APFD and levels by strategy") {
  // In order, each of the four pairs has a 1 s outage, which the device never notices, and then
  // one of 3 min. So the defect shows in run 2 of 8, and the pairs are covered in runs 1, 3, 5, 7.
  const BatchPlace place{
      "set: {vary.outage: [1s, 3min]}\nseeds: 2\nkeep: none\n"
      "sweep: {strategy: [sequential, rules], app.faults: [peers-not-told]}\n"};
  place.batch("out");
  const nlohmann::json tables = compared(place, {"out", "-o", "page.html"});

  const nlohmann::json sequential = row_with(tables["strategies"], {{"strategy", "sequential"}});
  CHECK(sequential["apfd"] == 1 - 2.0 / 8 + 1.0 / 16);
  CHECK(sequential["trials_to_cover"] == 7);
  CHECK(row_with(tables["levels"],
                 {{"strategy", "sequential"}, {"measure", "coverage"}, {"level", 0.5}})["trials"] ==
        3);
  CHECK(row_with(tables["curves"],
                 {{"strategy", "sequential"}, {"measure", "coverage"}, {"trials", 6}})["mean"] ==
        0.75);
  // The default rules run each test case once before any second variation.
  CHECK(row_with(tables["detections"], {{"strategy", "rules"}})["trials"] == 5);
  const nlohmann::json difference =
      row_with(tables["strategy-differences"], {{"measure", "trials to full coverage"}});
  CHECK(difference["difference"] == 7 - 4);
  CHECK(difference["low"] == 3);
  CHECK(difference["a12"] == 1);

  const nlohmann::json by_check = row_with(tables["defects-by-check"], {{"runs", 32}});
  CHECK(by_check["peers-told"] == 16);
  CHECK(by_check["consistent-data"] == 0);
  CHECK(row_with(tables["suites"], {{"seeds", 2}, {"gap", 0}})["total_steps"] == 20);
  const nlohmann::json middle = row_with(tables["outages"], {{"step", "M"}});
  CHECK(middle["modelled"].get<double>() == Approx(0.9));
  CHECK(middle["measured"] == 1);

  const std::string page = place.read("page.html");
  CHECK_THAT(page, Catch::Contains("class=\"timeline\"") && Catch::Contains("simulated again"));
  compared(place, {"out", "-o", "again.html"});
  CHECK(place.read("again.html") == page);
}

TEST_CASE("compare says what only the stronger criterion finds") {
  // Only the way from A to D outlasts the cache, and the shortest suite for the borders avoids it.
  const BatchPlace place{
      "sweep: {criterion: [each-border-once, all-border-pairs]}\nalgorithm: exact\n"};
  place.write("s.yaml", R"(
app: {sample: 10s, cache: 30, transactions: {steps: 0}}
process:
  start: S
  steps: {S: {}, E: {}, A: {outage: 0.9}, B: {outage: 0.9}, C: {outage: 0.9}, D: {outage: 0.9},
          long: {outage: 0.9, duration: 10min}}
  transitions: [S -> A -> C -> E, S -> B -> D -> E, A -> long -> D]
)");
  place.batch("out");
  const nlohmann::json tables = compared(place, {"out"});
  const nlohmann::json found =
      row_with(tables["defects-by-criterion"], {{"defect", "cache-holds fails"}});
  CHECK(found["all-border-pairs"] == 1);
  CHECK(found["each-border-once"] == 0);
  CHECK(row_with(tables["criterion-differences"], {{"measure", "steps"}})["difference"] == 13 - 8);
}

TEST_CASE("compare tells what newly fails from what was mended or not judged") {
  const BatchPlace place{""};
  const auto run = [&](const std::string& out, const std::string& fault,
                       const std::string& budget) {
    place.notspot({"run", "s.yaml", "--out", out, "--budget", budget, "--set", "vary.outage=3min",
                   "--set", "app.faults=" + fault});
  };
  run("before", "peers-not-told", "3");
  run("after", "restore-notice-missing", "2");
  const nlohmann::json changes = compared(place, {"before", "after"})["changes"];
  CHECK(changes.size() == 5);
  CHECK(row_with(changes, {{"change", "newly fails"}, {"after", "T2@3min"}})["checks"] ==
        "online-notice");
  CHECK(row_with(changes, {{"change", "mended"}, {"before", "T1@3min"}})["checks"] == "peers-told");
  CHECK(row_with(changes, {{"change", "no longer judged"}})["before"] == "T3@3min");

  // Executed coverage goes by the histories, whatever the log says.
  CHECK(row_with(compared(place, {"before"})["coverage"], {{"planned", 4}})["executed"] == 3);
  place.write("before/runs/0001.jsonl",
              std::regex_replace(place.read("before/runs/0001.jsonl"), std::regex{"link-"}, "x-"));
  CHECK(row_with(compared(place, {"before"})["coverage"], {{"planned", 4}})["executed"] == 2);

  const SubprocessResult wrong = place.notspot({"compare", "before", "."});
  CHECK(wrong.status == 2);
  CHECK_THAT(wrong.err, Catch::Contains("'run' or 'batch'"));
  CHECK(place.notspot({"compare", "before", "-o", "s.yaml"}).status == 2);
}

}  // namespace
}  // namespace notspot::testing
