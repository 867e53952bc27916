#include "results/result_folder.h"

#include <catch2/catch.hpp>

#include "base/system/files.h"
#include "results/output_folder.h"
#include "tests/support/places.h"
#include "tests/support/scenarios.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;
using Catch::Contains;
using std::chrono::microseconds;
using testing::error_from;
using testing::TempDir;

const std::string awkward = "'); DROP TABLE log; -- \"冷\\库\" ../x";

Record awkward_record() {
  const Problem problem{awkward, microseconds{1}, microseconds{86'400'000'001}, awkward, {3, 5}};
  return {.number = 1,
          .trial = 1,
          .name = "T1@5s",
          .rule = awkward,
          .seed = 18'446'744'073'709'551'615U,
          .judgement = {Verdict::fail,
                        {{Check::peers_told, Verdict::fail, awkward, {problem}}},
                        {{"peak-backlog", 0.1}}},
          .covered = {awkward},
          .percent = 100.0 / 3,
          .execution = microseconds{12'500'001},
          .history = history_path(1),
          .path = {"S", awkward},
          .response = microseconds{7},
          .related_changes = {{0, 0}, {2, 2}}};
}

void write_results(const fs::path& folder) {
  CampaignResults results{.folder = folder, .seed = 42, .strategy = "rules", .budget = 9};
  results.scenario = testing::scenario_from(testing::sketch("S->A*, A*->E"),
                                            {"vary.outage=[as-modelled, 5s, 1min]"});
  results.trials =
      make_trials(results.scenario, {{"T1", testing::path_of(results.scenario.process, "S A E")}});
  ResultWriter writer{results};
  const Record second{.number = 2,
                      .name = "T1",
                      .rule = awkward,
                      .judgement = {Verdict::error},
                      .error = "007",
                      .history = history_path(2),
                      .related_changes = {{0, 1}}};
  for (const Record& record : {awkward_record(), second}) {
    const RunFiles files = writer.pending_files();
    write_file_atomically(files.history, "events\n");
    writer.append(record, files);
  }
  writer.finish(Ending::fail_fast);
}

std::string claim_error(const fs::path& folder, bool overwrite) {
  return error_from([&] { const OutputFolder claimed{{folder, overwrite}, "run"}; });
}

std::vector<std::string> files_in(const fs::path& folder) {
  std::vector<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator{folder})
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(folder));
  std::ranges::sort(names);
  return names;
}

}  // namespace

TEST_CASE("a result folder loads as it was written") {
  const TempDir folder;
  write_results(folder.path());
  CHECK(files_in(folder.path()) == std::vector<std::string>{"campaign.json", "log.sqlite",
                                                            "runs/0001.jsonl", "runs/0002.jsonl"});
  const CampaignResults results = load_results(folder.path());
  CHECK(results.seed == 42);
  CHECK(results.strategy == "rules");
  CHECK(results.budget == 9);
  CHECK(results.ending == Ending::fail_fast);
  CHECK(results.trials.at(2).name == "T1@1min");
  CHECK(results.trials[2].test.path == testing::path_of(results.scenario.process, "S A E"));
  REQUIRE(results.records.size() == 2);
  CHECK(results.records[1].error == "007");

  const Record& record = results.records[0];
  const Record written = awkward_record();
  CHECK(record.rule == awkward);
  CHECK(record.seed == written.seed);
  CHECK(record.covered == written.covered);
  CHECK(record.percent == written.percent);
  CHECK(record.execution == written.execution);
  CHECK(record.response == written.response);
  CHECK(record.path == written.path);
  CHECK(record.judgement.measurements == written.judgement.measurements);
  const Finding& finding = record.judgement.findings.at(0);
  CHECK(finding.check == Check::peers_told);
  CHECK(finding.summary == awkward);
  CHECK(finding.problems.at(0).to == microseconds{86'400'000'001});
  CHECK(finding.problems[0].evidence == std::vector<std::size_t>{3, 5});
  CHECK(related_trials(results, results.records[1]) == std::vector<std::size_t>{1, 2});
}

TEST_CASE("the log answers plain SQL") {
  const TempDir folder;
  write_results(folder.path());
  Database log{folder.path() / log_file, Database::Access::read};
  using Rows = std::vector<std::string>;
  CHECK(log.query("SELECT faultdetection FROM log") == Rows{"1", "0"});
  CHECK(log.query("SELECT time ->> 'execution' FROM log WHERE number = 1") == Rows{"12.500001"});
  CHECK(log.query("SELECT name FROM checks WHERE verdict = 'fail'") == Rows{"peers-told"});
  CHECK(log.query("SELECT number || ' ' || name FROM related") ==
        Rows{"1 T1", "1 T1@1min", "2 T1@5s", "2 T1@1min"});
  CHECK(log.query("PRAGMA user_version") == Rows{"1"});
}

TEST_CASE("a folder that cannot be loaded says why") {
  const TempDir folder;
  const auto load_error = [&] { return error_from([&] { load_results(folder.path()); }); };
  CHECK_THAT(error_from([&] { load_results(folder.path() / "x"); }), Contains("no such folder"));
  CHECK_THAT(load_error(), Contains("this is not a result folder"));

  write_results(folder.path());
  const std::string manifest = read_bytes(folder.path() / manifest_file);
  const auto replace = [&](const std::string& from, const std::string& to) {
    folder.write(manifest_file,
                 std::string{manifest}.replace(manifest.find(from), from.size(), to));
  };
  replace("results\": 1", "results\": 2");
  CHECK_THAT(load_error(), Contains("have format 2, and this notspot reads up to 1"));
  replace("\"transitions\": [", "\"transitions\": [99,");
  CHECK_THAT(load_error(), Contains("damaged: test case T1 does not fit the scenario"));
  folder.write(manifest_file, manifest.substr(0, 100));
  CHECK_THAT(load_error(), Contains("these results are damaged"));
  folder.write(manifest_file, manifest);
  folder.write(log_file, std::string(4096, 'x'));
  CHECK_THAT(load_error(), Contains("these results are damaged"));
}

TEST_CASE("earlier results are replaced only on request, and other files never") {
  const TempDir folder;
  write_results(folder.path());
  folder.write("notes.txt", "mine");
  folder.write("runs/0001.txt", "mine");
  CHECK_THAT(claim_error(folder.path(), false), Contains("holds earlier results"));
  CHECK(load_results(folder.path()).records.size() == 2);

  CHECK(claim_error(folder.path(), true) == "no error");
  CHECK(files_in(folder.path()) == std::vector<std::string>{"notes.txt", "runs/0001.txt"});
}

TEST_CASE("a folder of other things is refused") {
  const TempDir folder;
  const std::string notes = folder.write("notes.txt", "mine");
  CHECK_THAT(claim_error(notes, true), Contains("this is a file, not a folder"));
  CHECK_THAT(claim_error(notes + "/below", true), Contains("cannot write to this folder"));
  CHECK_THAT(claim_error(folder.path(), false), Contains("this folder is not empty"));
  CHECK(claim_error(folder.path(), true) == "no error");

  const std::string name = GENERATE("report.html", "campaign.json");
  folder.write(name, "mine");
  CHECK_THAT(claim_error(folder.path(), true), Contains("'" + name + "', which no campaign wrote"));
  CHECK(read_bytes(folder.path() / name) == "mine");
}

TEST_CASE("each table of a batch belongs to its results") {
  const TempDir folder;
  folder.write("batch.json", R"({"notspot-batch": 1})");
  for (const char* name : {"runs.csv", "suites.csv", "times.csv", "defects.csv", "results.sqlite"})
    CHECK(results_holding(folder.write(name, "")) == fs::proximate(folder.path()));
  CHECK_FALSE(results_holding(folder.write("notes.csv", "")));
}

TEST_CASE("two campaigns cannot share a folder") {
  const TempDir folder;
  const OutputFolder first{{folder.path()}, "run"};
  CHECK_THAT(claim_error(folder.path(), true), Contains("another notspot is writing"));
}

}  // namespace notspot
