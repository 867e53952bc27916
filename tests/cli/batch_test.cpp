#include <fcntl.h>
#include <sys/file.h>

#include <catch2/catch.hpp>
#include <map>

#include "base/system/descriptor.h"
#include "base/text/text.h"
#include "results/database.h"
#include "tests/cli/batch_place.h"

namespace notspot::testing {
namespace {

using Cells = std::vector<std::string>;

const std::string both_criteria = "sweep: {criterion: [each-border-once, all-border-pairs]}\n";

TEST_CASE("a batch has a row for each run, in the study's order, whatever -j is") {
  const BatchPlace place{both_criteria + "seeds: [7, 2]\n"};
  const nlohmann::json result = place.batch_json("one", {"-j", "1"});
  CHECK(result["total"] == 4);
  CHECK(result["done"] == 4);
  CHECK(result["verdict"] == "pass");
  CHECK(place.read("one/runs.csv").starts_with("criterion,seed,number,name,verdict,"));
  CHECK(place.read("one/suites.csv").starts_with("criterion,seed,tests,total_steps,lower_bound,"));
  // Two paths of five steps meet every border, and four meet every pair.
  CHECK(joined(place.column("one/runs.csv", "seed"), "") == "772277772222");
  CHECK(joined(place.column("one/runs.csv", "number"), "") == "121212341234");
  CHECK(place.column("one/suites.csv", "total_steps") == Cells{"10", "10", "20", "20"});
  CHECK(place.column("one/suites.csv", "executed") == Cells(4, "4"));
  CHECK(place.column("one/runs.csv", "down_seconds") == Cells(12, "90"));
  CHECK(place.column("one/times.csv", "runs") == Cells{"2", "2", "4", "4"});

  place.batch_json("six", {"-j", "6"});
  for (const std::string table : {"/runs.csv", "/suites.csv"})
    CHECK(place.read("six" + table) == place.read("one" + table));

  Database database{place / "one/results.sqlite", Database::Access::read};
  CHECK(database.query("SELECT count(*) FROM runs WHERE seed = 7 AND coverage > 0.4") ==
        Cells{"5"});
  CHECK(database.query("SELECT name FROM versions ORDER BY 1") == Cells{"notspot", "ns-3"});
}

TEST_CASE("a batch's campaign is the one that run gives, and can be replayed") {
  const BatchPlace place{
      "set: {outages: both}\nstrategy: random\nbudget: 2\nseeds: [5]\n"
      "sweep: {app.faults: {sound: [], leaky: [offline-data-not-cached]}}\n"};
  CHECK(place.batch("out").status == 1);
  CHECK(place.column("out/runs.csv", "app.faults") == Cells{"sound", "sound", "leaky", "leaky"});
  CHECK(place.column("out/runs.csv", "verdict") == Cells{"pass", "pass", "fail", "fail"});
  const Cells histories = place.column("out/runs.csv", "history");
  CHECK(histories[0].empty());

  place.notspot({"run", "s.yaml", "--out", "alone", "--seed", "5", "--strategy", "random",
                 "--budget", "2", "--set", "outages=both", "--set",
                 "app.faults=[offline-data-not-cached]"});
  CHECK(place.read("out/" + histories[3]) == place.read("alone/runs/0002.jsonl"));
  const Cells campaigns = place.column("out/runs.csv", "campaign");
  CHECK_THAT(place.notspot({"replay", "out/" + campaigns[3], "2"}).out,
             Catch::Contains("identical to the logged run"));
  CHECK_THAT(place.notspot({"replay", "out/" + campaigns[0], "1"}).err,
             Catch::Contains("keep: all"));
}

TEST_CASE("running a batch again does only what is missing") {
  const BatchPlace place{"sweep: {criterion: [all-border-pairs]}\nkeep: none\n"};
  CHECK(place.batch_json("out")["new_runs"] == 4);
  CHECK(place.batch_json("out")["new_runs"] == 0);

  place.write_study(both_criteria + "keep: none\nseeds: 2\n");
  CHECK(place.batch_json("out", {"--dry-run"})["runs"] == 8);
  CHECK(place.batch_json("out")["new_runs"] == 8);
  const std::string whole = place.read("out/runs.csv");
  CHECK(place.column("out/runs.csv", "history") == Cells(12, ""));

  // A journal has a line for the suite, two for each run, and an end.
  const std::string journal = "out/" + place.column("out/runs.csv", "campaign")[11] + "/log.jsonl";
  std::string text = place.read(journal);
  const std::size_t third_run = text.find(R"("number":3)");
  place.write(journal, text.substr(0, third_run));
  CHECK(place.batch_json("out")["new_runs"] == 2);
  CHECK(place.read("out/runs.csv") == whole);
  text.replace(text.find("pass", text.find(R"("number":4)")), 4, "fail");
  place.write(journal, text);
  CHECK(place.batch_json("out")["new_runs"] == 1);
  CHECK(place.read("out/runs.csv") == whole);

  place.write_study("sweep: {criterion: [each-border-once]}\nkeep: all\n");
  CHECK(place.batch_json("out")["new_runs"] == 2);
  for (const std::string& history : place.column("out/runs.csv", "history"))
    CHECK(is_regular_file(place / ("out/" + history)));
}

TEST_CASE("a batch survives kill -9 and a full disk") {
  const BatchPlace place{"seeds: 6\n"};
  place.batch_json("unbroken");
  place.shell(R"("$0" batch study.yaml --out killed -j 2 & batch=$!
                 until grep -qs '"run":' killed/campaigns/*/log.jsonl; do sleep 0.005; done
                 kill -9 $batch)");
  CHECK(place.batch_json("killed")["new_runs"] < 24);
  CHECK(place.read("killed/runs.csv") == place.read("unbroken/runs.csv"));

  const SubprocessResult full = place.shell(R"(ulimit -f 8; "$0" batch study.yaml --out full)");
  CHECK(full.status == 3);
  CHECK_THAT(full.err, Catch::Contains("cannot write"));
  CHECK(!exists(place / "full/runs.csv"));
  place.batch_json("full");
  CHECK(place.read("full/runs.csv") == place.read("unbroken/runs.csv"));
}

TEST_CASE("a changed scenario is never mixed with old results") {
  const BatchPlace place{"generate-only: true\n"};
  place.write("notes.txt", "first");
  place.write("s.yaml", "name: notes.txt\n" + BatchPlace::scenario);
  place.batch_json("out");
  const std::string before = place.read("out/suites.csv");
  place.write("s.yaml", "# A comment.\r\nname:   notes.txt\r\n" + BatchPlace::scenario);
  CHECK(place.batch_json("out")["new_campaigns"] == 0);

  place.write("notes.txt", "second");
  CHECK_THAT(place.batch("out").err, Catch::Contains("'notes.txt' has changed"));
  place.write("s.yaml", "criterion: each-border-once\n" + BatchPlace::scenario);
  const SubprocessResult refused = place.batch("out");
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err,
             Catch::Contains("'s.yaml' has changed") && Catch::Contains("--overwrite"));
  CHECK(place.read("out/suites.csv") == before);
  place.batch_json("out", {"--overwrite"});
  CHECK(place.column("out/suites.csv", "total_steps") == Cells{"10"});
}

TEST_CASE("a batch notices a changed trace, and is compared after the trace has gone") {
  const BatchPlace place{"keep: none\n"};
  place.write("s.yaml", R"(
app: {sample: 20s}
devices: {van: {link: {kind: plain, trace: drive.csv}}}
process: {start: drive, steps: {drive: {duration: 1min}}}
)");
  place.write("drive.csv", "start,end\n5,25\n");
  place.batch_json("out");
  CHECK(place.column("out/runs.csv", "down_seconds") == Cells{"20"});
  CHECK(place.column("out/runs.csv", "coverage") == Cells{""});
  place.write("drive.csv", "start,end\n5,26\n");
  CHECK_THAT(place.batch("out").err, Catch::Contains("'drive.csv' has changed"));

  std::filesystem::remove(place / "drive.csv");
  const SubprocessResult compared = place.notspot({"compare", "out", "-o", "page.html", "--json"});
  REQUIRE(compared.status == 0);
  CHECK(nlohmann::json::parse(compared.out)["tables"]["curves"].empty());
  CHECK_THAT(place.read("page.html"), Catch::Contains("simulated again"));
}

TEST_CASE("a batch notices a change among the programs' files, but not its own results there") {
  const BatchPlace place{"generate-only: true\n"};
  place.write("s.yaml",
              "files: [.]\ndevices: {van: {link: plain, programs: [{run: [sh, a.sh]}]}}\n" +
                  sketch("S->A*->E"));
  place.write("a.sh", "true");
  place.batch_json("out");
  place.write_study("generate-only: true\nseeds: 2\n");
  CHECK(place.batch_json("out")["new_campaigns"] == 1);
  place.write("helper.sh", "true");
  CHECK_THAT(place.batch("out").err, Catch::Contains("'.' has changed"));
}

TEST_CASE("a batch stops when an input is edited while it runs") {
  const BatchPlace place{"set: {rules: [./pack.yaml]}\nbudget: 100000\n"};
  place.write("pack.yaml", "rules: [{name: again, select: tc}]\n");
  const SubprocessResult result = place.shell(R"(
      timeout 60 "$0" batch study.yaml --out out -j 1 & batch=$!
      until grep -qs '"run":' out/campaigns/*/log.jsonl; do kill -0 $batch || exit; sleep 0.005; done
      echo '# Edited.' >>pack.yaml
      wait $batch)");
  CHECK(result.status == 3);
  CHECK_THAT(result.err, Catch::Contains("pack.yaml' changed while the batch was running"));
  CHECK(!exists(place / "out/runs.csv"));
}

TEST_CASE("a history in a batch does not depend on what its process ran before") {
  const BatchPlace place{""};
  place.write("s.yaml", R"(
devices: {van: {link: plain}}
process: {start: a, steps: {a: {duration: 3s, outage: 0.3}, b: {duration: 4s, outage: 0.9}},
          transitions: [a -> b]}
outages: both
recover: 5s
vary: {outage: [2s, 4s]}
)");
  // By link, seed and trial.
  const auto histories = [&](const std::string& out, const std::string& links,
                             const std::string& seeds, const std::string& rules) {
    place.write_study("keep: all\nbudget: 2\nsweep: {devices.van.link: " + links +
                      "}\nseeds: " + seeds + "\nset: {rules: " + rules + "}\n");
    place.batch(out, {"-j", "1"});
    const auto column = [&](const char* name) { return place.column(out + "/runs.csv", name); };
    std::map<std::string, std::string> found;
    for (std::size_t row = 0; row < column("name").size(); ++row)
      found[column("devices.van.link")[row] + column("seed")[row] + column("name")[row]] =
          place.read(out + "/" + column("history")[row]);
    return found;
  };
  const auto rules = [](const std::string& first) {
    return "[{select: 'tc/id = \"T1@" + first + "\"', max-uses: 1}, " +
           "{select: 'not (tc/id = {log}:log/name)'}]";
  };
  const auto forwards = histories("forwards", "[plain, wifi]", "[1, 2]", rules("2s"));
  REQUIRE(forwards.size() == 8);
  CHECK(forwards.at("wifi1T1@2s") != forwards.at("wifi2T1@2s"));
  CHECK(histories("backwards", "[wifi, plain]", "[2, 1]", rules("4s")) == forwards);
  CHECK(place.column("backwards/runs.csv", "name")[0] == "T1@4s");
}

TEST_CASE("a batch's verdict counts a failure that many passing runs follow") {
  const BatchPlace place{
      "set: {vary.outage: [1s, 3min], app.faults: [peers-not-told], rules: [\n"
      "  {select: 'tc/id = \"T1@1s\"', max-uses: 2}, {select: 'tc/id = \"T1@3min\"', max-uses: "
      "1},\n"
      "  {select: 'tc/id = \"T1@1s\"'}]}\nbudget: 7\n"};
  CHECK(place.batch("out", {"-j", "2"}).status == 1);
  CHECK(joined(place.column("out/runs.csv", "verdict"), " ") ==
        "pass pass fail pass pass pass pass");
  CHECK(joined(place.column("out/runs.csv", "number"), "") == "1234567");
  CHECK(place.column("out/suites.csv", "verdict") == Cells{"fail"});
}

TEST_CASE("a batch that judged nothing says so") {
  const BatchPlace place{"set: {vary.outage: 1s, checks: [offline-notice]}\nbudget: 1\n"};
  const SubprocessResult result = place.batch("out");
  CHECK(result.status == 3);
  CHECK_THAT(result.err, Catch::Contains("reached no verdict"));
}

TEST_CASE("a batch refuses a folder that is in use, or is not its own") {
  const BatchPlace place{"generate-only: true\n"};
  place.batch_json("out");
  const Descriptor lock{open((place / "out").c_str(), O_RDONLY | O_CLOEXEC)};
  REQUIRE(flock(lock.get(), LOCK_EX) == 0);
  const SubprocessResult second = place.batch("out", {"--overwrite"});
  CHECK(second.status == 2);
  CHECK_THAT(second.err, Catch::Contains("another notspot is writing"));
  CHECK(exists(place / "out/suites.csv"));
  CHECK_THAT(place.batch(".", {"--overwrite"}).err, Catch::Contains("holds no batch"));
}

TEST_CASE("a study sweeps scenarios, algorithms and thresholds without running") {
  const BatchPlace place{""};
  place.write("=t.yaml", sketch("S->A*->E"));
  place.write("study.yaml",
              "scenario: [s.yaml, =t.yaml]\ngenerate-only: true\n"
              "sweep: {threshold: [0.5, 0.95], algorithm: [exact]}\n");
  CHECK(place.batch_json("out")["runs"] == 0);
  CHECK(place.column("out/suites.csv", "scenario") ==
        Cells{"s.yaml", "s.yaml", "'=t.yaml", "'=t.yaml"});
  CHECK(place.column("out/suites.csv", "total_steps") == Cells{"20", "0", "3", "0"});
  CHECK(place.column("out/runs.csv", "name").empty());

  place.write_study("sweep: {threshold: [0.95]}\n");
  const SubprocessResult nothing = place.batch("idle");
  CHECK(nothing.status == 3);
  CHECK_THAT(nothing.err, Catch::Contains("1 campaign had no test case"));
}

TEST_CASE("a mistake in a study is found before anything is written") {
  const auto [study, message] = GENERATE(table<std::string, std::string>({
      {"seed: 3", "study.yaml:2:1: error: unknown key 'seed'"},
      {"sweep: {threshold: [0.5, 7]}", "study.yaml:2:26: error:"},
      {"sweep: {treshold: [0.5]}", "did you mean 'threshold'?"},
      {"sweep: {threshold: []}", "'threshold' has no values"},
      {"sweep: {strategy: [rules, rules]}", "2:27: error: 'strategy' has this value twice"},
      {"sweep: {app.faults: [[], [no-such]]}", "2:26: error: unknown fault 'no-such'"},
      {"sweep: {app: {sample: [1s, 2s]}}", "a key inside is 'app.sample'"},
      {"algorithm: spc\nsweep: {generator.algorithm: [aco]}", "gives 'generator.algorithm' twice"},
      {"sweep: {threshold: [0.1, 0.2]}\nseeds: 600000", "over the limit of 1000000"},
      {"notspot: 2\nnovel: 1", "the study is in format 2"},
  }));
  const BatchPlace place{study};
  const SubprocessResult result = place.batch("out");
  CHECK(result.status == 2);
  CHECK_THAT(result.err, Catch::Contains(message));
  CHECK(!exists(place / "out"));
}

}  // namespace
}  // namespace notspot::testing
