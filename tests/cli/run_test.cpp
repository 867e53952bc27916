#include <catch2/catch.hpp>

#include "base/system/files.h"
#include "cli/progress_bar.h"
#include "results/result_folder.h"
#include "tests/support/program.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

// A folder with s.yaml: two test cases in two lengths, quick to simulate.
class RunPlace {
 public:
  explicit RunPlace(const std::string& more_yaml = "",
                    const std::string& process = "S->A*->E, S->B*->E") {
    folder_.write("s.yaml", more_yaml + "app: {sample: 10s}\nvary: {outage: [2min, 3min]}\n" +
                                sketch(process));
  }

  SubprocessResult notspot(const std::vector<std::string>& arguments) const {
    return run_notspot(arguments, folder_.path());
  }
  SubprocessResult run(std::vector<std::string> options) const {
    options.insert(options.begin(), {"run", "s.yaml"});
    return notspot(options);
  }

  std::filesystem::path operator/(const std::string& name) const { return folder_.path() / name; }
  bool untouched() const {
    return std::distance(std::filesystem::directory_iterator{folder_.path()}, {}) == 1;
  }

  std::map<std::string, std::string> contents(const std::string& name) const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator{*this / name})
      if (entry.is_regular_file())
        files[entry.path().lexically_relative(*this / name)] = read_bytes(entry);
    return files;
  }

 private:
  TempDir folder_;
};

const std::string without_cache = "app.faults=[offline-data-not-cached]";

TEST_CASE("run writes a new result folder each time, and says where") {
  const RunPlace place;
  const SubprocessResult first = place.run({});
  CHECK(first.status == 0);
  CHECK(first.err.empty());
  CHECK_THAT(first.out,
             Contains("4 of 4 runs passed") && Contains("notspot-out/run-1/report.html"));
  CHECK(exists(place / "notspot-out/run-1/report.html"));

  const SubprocessResult second = place.run({"--json", "--set", without_cache, "--fail-fast"});
  CHECK(second.status == 1);
  CHECK_THAT(second.out, Catch::StartsWith("{\n  \"verdict\": \"fail\"") && Catch::EndsWith("}\n"));
  for (const char* part : {R"("folder": "notspot-out/run-2")", R"("ending": "fail-fast")",
                           R"("name": "T1@3min")", R"("rule": "longest, plain and harsh")",
                           R"("cache-holds": "fail")", R"("history": "runs/0001.jsonl")"})
    CHECK_THAT(second.out, Contains(part));
  CHECK(load_results(place / "notspot-out/run-1").records.size() == 4);
  CHECK(load_results(place / "notspot-out/run-2").records.size() == 1);
}

TEST_CASE("run gives the same histories for any -j, and others for another seed") {
  const RunPlace place{"outages: both\n"};
  place.run({"--out", "one", "-j", "1"});
  place.run({"--out", "three", "-j", "3"});
  place.run({"--out", "other", "--seed", "2"});
  CHECK(place.contents("one/runs").size() == 4);
  CHECK((place.contents("one/runs") == place.contents("three/runs")));
  CHECK((place.contents("one/runs") != place.contents("other/runs")));
}

TEST_CASE("run replaces earlier results only with --overwrite") {
  const RunPlace place;
  place.run({"--out", "r", "--budget", "2"});
  const auto before = place.contents("r");
  const SubprocessResult refused = place.run({"--out", "r"});
  CHECK(refused.status == 2);
  CHECK_THAT(refused.err, Contains("r: error: this folder holds earlier results"));
  CHECK(place.run({"--out", "r", "--overwrite", "--set", "rules=[{select: tc and}]"}).status == 2);
  CHECK((place.contents("r") == before));

  CHECK(place.run({"--out", "r", "--overwrite", "--budget", "1"}).status == 0);
  CHECK(place.contents("r/runs").size() == 1);
}

TEST_CASE("run refuses bad input before it writes anything") {
  using Row = std::tuple<std::string, std::vector<std::string>, std::string>;
  const auto [yaml, options, message] = GENERATE(values<Row>({
      {"rules: [{name: x, select: tc and or}]\n",
       {"--strategy", "random"},
       "s.yaml:1:34: error: in rule 'x': expected a path"},
      {"devices: {wired: {}}\n", {}, "link"},
      {"", {"--set", "app.faults=[peers-not-tol]"}, "peers-not-told"},
      {"", {"--strategy", "randon"}, "did you mean 'random'?"},
      {"", {"--budget", "0"}, "--budget"},
      {"", {"-j", "many"}, "--jobs"},
      {"", {"--overwrite"}, "--out"},
  }));
  const RunPlace place{yaml};
  const SubprocessResult result = place.run(options);
  CHECK(result.status == 2);
  CHECK(result.out.empty());
  CHECK_THAT(result.err, Contains(message));
  CHECK(place.untouched());
}

TEST_CASE("run reaches no verdict on a model with no zone") {
  const RunPlace place;
  const SubprocessResult result = place.run({"--threshold", "0.95"});
  CHECK(result.status == 3);
  CHECK_THAT(result.out, Contains("0.9") && Contains("no verdict"));
  CHECK_THAT(place.run({"--threshold", "0.95", "--json"}).out, Contains(R"("verdict": "none")"));
  CHECK(place.untouched());
}

TEST_CASE("run warns of a default budget that ran out, and of pairs left uncovered") {
  const SubprocessResult result =
      RunPlace{"rules: [{select: 'tc/step = \"A\"'}]\n"}.run({"--json"});
  CHECK(result.status == 0);
  CHECK_THAT(result.err, Contains("warning: the default budget of 12 runs ended the campaign") &&
                             Contains("warning: no run covered pair B -> B"));
  CHECK_THAT(result.out, Contains(R"("ending": "budget")"));
  CHECK(RunPlace{"rules: [{select: log}]\n"}.run({}).status == 3);
}

TEST_CASE("replay needs only the folder, and leaves it as it was") {
  const RunPlace place;
  place.run({"--out", "r", "--seed", "7", "--set", without_cache, "--budget", "2"});
  remove(place / "s.yaml");
  rename(place / "r", place / "moved");
  const auto before = place.contents("moved");

  const SubprocessResult plain = place.notspot({"replay", "moved", "2", "--json"});
  CHECK(plain.status == 1);
  CHECK_THAT(plain.out, Contains(R"("identical": true)") && Contains(R"("cache-holds": "fail")"));
  CHECK(place.untouched());

  CHECK_THAT(place.notspot({"replay", "moved", "2", "--pcap"}).out, Contains("is identical"));
  const auto kept = place.contents("notspot-out/replay-1");
  CHECK((kept.at("0002.jsonl") == before.at("runs/0002.jsonl")));
  CHECK(kept.contains("0002/device.pcap"));

  CHECK(place.notspot({"replay", "moved", "2", "--out", "moved"}).status == 2);
  CHECK(place.notspot({"replay", "moved", "3"}).status == 2);
  CHECK((place.contents("moved") == before));
}

TEST_CASE("replay exits with 0 for a pass, and with 3 where the history differs") {
  const RunPlace place;
  place.run({"--out", "r", "--budget", "1"});
  CHECK(place.notspot({"replay", "r", "1"}).status == 0);

  const std::filesystem::path history = place / "r/runs/0001.jsonl";
  write_file_atomically(history, "{}\n" + read_bytes(history));
  const SubprocessResult result = place.notspot({"replay", "r", "1", "--json"});
  CHECK(result.status == 3);
  CHECK_THAT(result.out, Contains(R"("identical": false)") && Contains("part at line 1"));
}

TEST_CASE("the progress bar counts towards the trials, and past them towards the budget") {
  CampaignResults results{.trials = std::vector<Trial>(4), .budget = 12};
  results.records.push_back({.judgement = {Verdict::fail}});
  CHECK(progress_line(results, std::chrono::seconds{64}) ==
        "[#####---------------] 1/4 runs, 1 failed, 1:04");
  results.records.resize(6);
  CHECK(progress_line(results, {}) == "[##########----------] 6/12 runs, 1 failed, 0:00");
}

}  // namespace
}  // namespace notspot::testing
