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
  // The default rules begin with the longest outage, and run each test case once before any other.
  CHECK(row_with(tables["detections"], {{"strategy", "rules"}})["trials"] == 1);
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
  CHECK(changes.size() == 3);
  CHECK(row_with(changes, {{"change", "newly fails"}, {"after", "T2@3min"}})["checks"] ==
        "online-notice");
  CHECK(row_with(changes, {{"before", "T1@3min"}})["also"] == "mended: peers-told");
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

const std::string one_tunnel = R"(
app: {sample: 10s}
process:
  start: S
  steps: {S: {}, Z: {outage: 0.9, duration: 2min}, E: {}}
  transitions: [S -> Z -> E]
)";

TEST_CASE("compare counts a trial once, and reports a pass that became inconclusive") {
  const BatchPlace place{""};
  place.write("s.yaml", one_tunnel);
  const auto run = [&](const std::string& out, const std::string& setting) {
    place.notspot({"run", "s.yaml", "--no-shrink", "--out", out, "--set", setting});
  };
  run("sound", "app.faults=[]");
  run("two", "app.faults=[peers-not-told, offline-data-not-cached]");
  run("one", "app.faults=[peers-not-told]");
  place.notspot({"run", "s.yaml", "--out", "short", "--set", "recover=0s", "--set",
                 "process.steps.E.duration=1ms"});
  const auto change = [&](const std::string& before, const std::string& after) {
    const nlohmann::json rows = compared(place, {before, after, "-o", "page.html"})["changes"];
    REQUIRE(rows.size() == 1);
    return rows[0];
  };
  CHECK(change("sound", "short")["change"] == "no longer passes");
  CHECK(change("sound", "short")["verdict_after"] == "inconc");
  CHECK(change("short", "sound")["change"] == "now passes");
  CHECK(change("two", "one")["change"] == "still fails");
  CHECK(change("two", "sound")["change"] == "mended");
  CHECK(change("sound", "one")["change"] == "newly fails");
  CHECK_THAT(place.read("page.html"), Catch::Contains(", fails in one</option>"));
}

TEST_CASE("a fault is credited only where the trial passes that check without it") {
  // No device notices within 5 s, so every run fails. No trial restarts it, or is 5 min long.
  const BatchPlace place{
      "set: {expect.offline-notice.within: 5s}\nseeds: 2\nsweep: {app.faults: [cache-lost-on-"
      "restart, outage-notice-late, peers-not-told, [cache-expires-silently, peers-not-told]]}\n"};
  place.write("s.yaml", one_tunnel);
  place.batch("out");
  const nlohmann::json tables = compared(place, {"out"});
  const std::string both = "cache-expires-silently + peers-not-told: ";
  const std::map<std::string, int> found{{"cache-lost-on-restart", 0},
                                         {"outage-notice-late", 0},
                                         {"peers-not-told", 2},
                                         {both + "cache-expires-silently", 0},
                                         {both + "peers-not-told", 2}};
  for (const auto& [defect, seeds] : found) {
    CHECK(row_with(tables["credits"], {{"defect", defect}})["found"] == seeds);
    CHECK(row_with(tables["detections"], {{"defect", defect}})["reached"] == seeds);
  }
  CHECK(row_with(tables["credits"], {{"defect", "outage-notice-late"}})["fail_anyway"] == 2);

  // The folder of a run has no record of this, so compare works it out.
  place.notspot({"run", "s.yaml", "--no-shrink", "--out", "run", "--set",
                 "app.faults=[cache-lost-on-restart, {fault: peers-not-told, step: Z}]"});
  const nlohmann::json credits = compared(place, {"run"})["credits"];
  REQUIRE(credits.size() == 2);
  CHECK(credits[0]["found"] == 0);
  CHECK(credits[1]["found"] == 1);
  CHECK(credits[1]["met"] == 1);
}

TEST_CASE("scattered defects are found by the suites that go to their places") {
  // The one pair is (A, B), and M lies inside. The shortest suite for the pair is S A B E, of 4
  // steps. That for the steps is S A M B E, of 5. Each step takes 2 min, and 3 min end a run.
  const BatchPlace place{
      "sweep: {criterion: [all-border-pairs, each-step]}\nseeds: 3\n"
      "scatter: {faults: [peers-not-told, offline-data-not-cached], pairs: 9, inside: 9}\n"};
  place.write("s.yaml", R"(
app: {sample: 20s}
process:
  start: S
  steps:
    S: &online {duration: 2min}
    A: &limited {duration: 2min, outage: 0.9}
    M: *limited
    B: *limited
    E: *online
  transitions: [S -> A -> B -> E, A -> M -> B]
)");
  CHECK(place.batch("out", {"--report"}).status == 0);
  const auto defects = [&](const std::string& out) { return place.read(out + "/defects.csv"); };
  place.batch("alone", {"-j", "1"});
  CHECK(defects("out") == defects("alone"));

  const nlohmann::json tables = compared(place, {"out"});
  const nlohmann::json pairs = row_with(tables["yields"], {{"criterion", "all-border-pairs"}});
  CHECK(pairs["defects"] == 2);
  CHECK(pairs["per_100_steps"] == 100.0 / 4);
  CHECK(pairs["per_hour"].get<double>() == Approx(60.0 / 11));
  const nlohmann::json steps = row_with(tables["yields"], {{"criterion", "each-step"}});
  CHECK(steps["per_100_steps"].get<double>() == Approx(2 * 100.0 / 5));
  CHECK(row_with(tables["yields-by-place"],
                 {{"criterion", "all-border-pairs"}, {"place", "inside"}})["met"] == 0);
  CHECK_THAT(place.read("out/report.html"),
             Catch::Contains("By steps and by time, no: all-border-pairs finds 25.0 defects") &&
                 Catch::Contains("0% of the defects inside zones, fewer than each-step (100%)"));

  for (const auto& [study, message] : std::map<std::string, std::string>{
           {"scatter: {faults: [peers-not-tld], pairs: 1}", "2:20: error: unknown fault"},
           {"scatter: {faults: [peers-not-told]}", "places no defect"},
           {"scatter: {faults: peers-not-told, pairs: 1}\nset: {app.faults: peers-not-told}",
            "does not go with 'app.faults'"}}) {
    place.write_study(study);
    const SubprocessResult refused = place.batch("refused");
    CHECK(refused.status == 2);
    CHECK_THAT(refused.err, Catch::Contains(message));
  }
}

TEST_CASE("compare shows a measurement against a swept key") {
  // A ping that goes unanswered for one more keep-alive ends the connection. The link drops 40 s
  // after the device connected, which is 2 s before a ping at 7 s, and 10 s before one at 25 s.
  const BatchPlace place{"sweep: {app.keep-alive: [25s, 7s]}\nseeds: 2\n"};
  place.write("s.yaml", one_tunnel);
  place.batch("out");
  const nlohmann::json rows =
      compared(place, {"out", "--measure", "time-to-notice", "-o", "page.html"})["measurements"];
  CHECK(rows.size() == 2);
  CHECK(row_with(rows, {{"app.keep-alive", "7s"}})["mean"].get<double>() == Approx(9).margin(0.2));
  CHECK(row_with(rows, {{"app.keep-alive", "25s"}})["mean"].get<double>() ==
        Approx(35).margin(0.2));
  CHECK_THAT(place.read("page.html"), Catch::Contains(">time-to-notice against app.keep-alive<"));
  CHECK_THAT(place.notspot({"compare", "out", "--json", "--measure", "time-to-notise"}).err,
             Catch::Contains("did you mean 'time-to-notice'"));
  CHECK(place.notspot({"compare", "out", "--json", "--against", "threshold"}).status == 2);
}

TEST_CASE("compare accounts for every run, and uses the sweep's labels") {
  const BatchPlace place{
      "sweep:\n  strategy: [rules, random]\n  rules: [coverage, hunt]\n"
      "  criterion: {weak: each-border-once, strong: all-border-pairs}\n"
      "  app.faults: {sound: [], leaky: [offline-data-not-cached]}\nbudget: 1\n"};
  place.write("s.yaml", one_tunnel);
  place.batch("out");
  const nlohmann::json tables = compared(place, {"out"});
  CHECK(tables["folders"][0]["runs"] == 16);
  CHECK(tables["folders"][0]["repeated_runs"] == 4);
  CHECK(row_with(tables["defects-by-check"], {{"defect", "leaky"}})["failed"] == 6);
  CHECK(row_with(tables["sweep"], {{"label", "weak"}})["value"] == "each-border-once");
  const nlohmann::json costs =
      row_with(tables["criterion-costs"], {{"criterion", "weak"}, {"strategy", "random"}});
  CHECK(costs["campaigns"] == 2);
  CHECK(costs["runs"] == 1);
  CHECK(costs["all_runs"] == 2);
}

TEST_CASE("a placed defect's failure shrinks, and still has its place") {
  const BatchPlace place{""};
  place.notspot({"run", "s.yaml", "--no-shrink", "--out", "out", "--fail-fast", "--set",
                 "app.faults=[{fault: offline-data-not-cached, entry: B, exit: D}]"});
  const auto last = std::ranges::distance(std::filesystem::directory_iterator{place / "out/runs"});
  const SubprocessResult shrunk = place.notspot({"shrink", "out", std::to_string(last), "--json"});
  INFO(shrunk.err);
  CHECK(nlohmann::json::parse(shrunk.out)["steps"] == nlohmann::json{"S", "B", "M", "D", "E"});
}

}  // namespace
}  // namespace notspot::testing
