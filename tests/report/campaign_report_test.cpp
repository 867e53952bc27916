#include "report/campaign_report.h"

#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "base/system/subprocess.h"
#include "history/history_file.h"
#include "report/page/timeline.h"
#include "report/quoting.h"
#include "tests/history/script.h"
#include "tests/support/places.h"
#include "tests/support/scenarios.h"

namespace notspot::testing {
namespace {

using Catch::Contains;

const std::string sound_run = "0 truck step name=A; 0 down; 5 made 1; 30 up; 31 kept 1; 200 end";
const std::string lossy_run = "0 truck step name=A; 0 down; 5 made 1; 30 up; 200 end";

// Two zones with a trial each, and a limited step that nothing reaches.
class TwoTrials {
 public:
  TwoTrials() {
    results.folder = folder.path();
    results.scenario = scenario_from(sketch("S->A*, A*->E, S->B*, B*->E, X*->E"));
    results.strategy = "rules";
    results.ending = Ending::exhausted;
    results.trials = {{"T1", {"T1", path_of(results.scenario.process, "S A E")}},
                      {"T2", {"T2", path_of(results.scenario.process, "S B E")}}};
  }

  void add_run(std::size_t trial, const std::string& script) {
    const History history = history_from(script);
    const std::size_t number = results.records.size() + 1;
    const std::string file = std::to_string(number) + ".jsonl";
    std::string lines;
    for (const Event& event : history) lines += to_json_line(event);
    folder.write(file, lines);
    results.records.push_back({.number = number,
                               .trial = trial,
                               .name = results.trials[trial].name,
                               .judgement = judge(history, {}),
                               .execution = history.back().t,
                               .history = file});
  }

  void add_error(std::size_t trial, const std::string& cause) {
    results.records.push_back({.number = results.records.size() + 1,
                               .trial = trial,
                               .judgement = {Verdict::error},
                               .error = cause});
  }

  std::string summary() const { return campaign_summary(results, {}); }
  std::string page() const { return campaign_page(results, {}); }

  TempDir folder;
  CampaignResults results;
};

std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = 0; (at = text.find(part, at)) != std::string::npos; ++at) ++count;
  return count;
}

TEST_CASE_METHOD(TwoTrials, "the summary says what was not tested") {
  add_run(0, sound_run);
  add_error(1, "the worker died");
  const std::string text = summary();
  CHECK_THAT(text, Contains("planned 2 of 2 feasible pairs"));
  CHECK_THAT(text, Contains("executed 1 of 2 feasible pairs; missing: pair B -> B"));
  CHECK_THAT(text, Contains("1 limited part, unreachable from start to end: X"));
  CHECK_THAT(text, Contains("the worker died") && Contains("ERROR") && !Contains("PASS"));
  CHECK_THAT(text, Contains("peers-told judged nothing: the software logs no told-peer events"));
  CHECK_THAT(text, !Contains("cache-holds judged nothing") && !Contains("\x1b"));
}

TEST_CASE_METHOD(TwoTrials, "failures with one cause are told once, with a command to replay") {
  add_run(0, sound_run);
  for (int i = 0; i < 200; ++i) add_run(1, lossy_run);
  results.folder = "my results";
  const std::string text = summary();
  CHECK_THAT(text, Contains("cache-holds, cache-delivered failed in 200 runs"));
  CHECK_THAT(text, Contains("truck lost 1 reading made at 0:05 in the outage at A"));
  CHECK_THAT(text, Contains("notspot replay 'my results' 2\n"));
  CHECK_THAT(text, Catch::EndsWith("FAIL  200 of 201 runs failed.\n"));
  CHECK(occurrences(text, "\n") < 50);
}

TEST_CASE_METHOD(TwoTrials, "a pass that left a pair untested says so beside the verdict") {
  add_run(0, sound_run);
  const std::string caveat = "1 of 1 run passed. The campaign covered only 1 of 2 feasible pairs.";
  CHECK_THAT(summary(), Catch::EndsWith("PASS  " + caveat + "\n"));
  CHECK_THAT(page(), Contains(caveat));
  add_run(1, sound_run);
  CHECK_THAT(summary(), Catch::EndsWith("PASS  2 of 2 runs passed.\n"));
}

TEST_CASE("a shell reads a quoted word back unchanged") {
  for (const std::string word : {"", "a b", "it's", "$HOME", "*", "~", "a=b", "\"\\\n"})
    CHECK(run_subprocess({"bash", "-c", "printf '[%s]' " + shell_word(word)}).out ==
          "[" + word + "]");
}

TEST_CASE_METHOD(TwoTrials, "the page has a timeline for each run and survives a lost history") {
  for (int i = 0; i < 4; ++i) add_run(0, lossy_run);
  std::filesystem::remove(folder.path() / "3.jsonl");
  folder.write("4.jsonl", "{\"t\":");
  const std::string html = page();
  CHECK(occurrences(html, "<svg class=\"timeline\"") == 2);
  CHECK(occurrences(html, "No timeline") == 2);
  CHECK_THAT(html, Contains("line 3     0:05 (t=5) truck produced id=1"));
  CHECK_THAT(html, Contains("zone 2") && !Contains(" src=") && !Contains("href=\"http"));
}

TEST_CASE_METHOD(TwoTrials, "users' names stay text on the page and on the terminal") {
  const std::string name = "<script>\x1b[2J";
  results.scenario.name = results.scenario.source.file = results.strategy = name;
  results.scenario.source.overrides = {name};
  for (Step& step : results.scenario.process.steps) step.name += name;
  results.trials[0].name = name;
  add_run(0, "0 " + name + " step name=" + name + "; 0 " + name + " link-down; 1 " + name +
                 " produced id=" + name + "; 2 " + name + "2 told-peer state=online about=" + name +
                 "; 100 " + name + " link-up; 400 end");
  results.records[0].rule = name;
  add_error(1, name);
  CHECK_THAT(page(), Contains("&lt;script&gt;") && !Contains("<script") && !Contains("\x1b"));
  CHECK_THAT(summary(), Contains("<script>") && !Contains("\x1b"));
}

TEST_CASE_METHOD(TwoTrials, "a page of very many runs keeps those that failed") {
  add_run(0, sound_run);
  while (results.records.size() < 1100) {
    results.records.push_back(results.records.front());
    results.records.back().number = results.records.size();
  }
  add_run(1, lossy_run);
  const std::string html = page();
  CHECK(occurrences(html, "<details class=\"run") == 1000);
  CHECK_THAT(html, Contains("id=\"run-1101\"") && Contains("1000 of the 1101 runs are listed"));
}

TEST_CASE("a timeline stays small however long the history") {
  std::string script;
  for (int i = 0; i < 10000; ++i) {
    script += fmt::format("{0} truck step name=s;{0} down;{0}.2 offline;{0}.3 made {0};", i);
    script += fmt::format("{0}.5 up;{0}.6 online;{0}.7 kept {0};", i);
  }
  const History history = history_from(script);
  CHECK(timeline_svg(index_history(history, {}), {}).size() < 50'000);
}

}  // namespace
}  // namespace notspot::testing
