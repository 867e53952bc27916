#include <unistd.h>

#include <catch2/catch.hpp>
#include <set>

#include "base/system/files.h"
#include "controller/replay.h"
#include "controller/workers/observation.h"
#include "results/record_json.h"
#include "results/result_folder.h"
#include "tests/controller/fake_executor.h"

namespace notspot {
namespace {

using testing::emit_run;
using testing::failing_only;
using testing::FakeCampaign;
using testing::FakeExecutor;
using testing::plan_of;

const std::string two_lengths = "vary: {outage: [5s, 10min]}\n";
const std::string cover_first = two_lengths + "rules: [cover-first]\n";
const std::string last_record = "{log and not (log/number < {log}:log/number)}";
const std::string not_run_yet = "not (tc/id = {log}:log/name)";

std::string rule_yaml(const std::string& name, const std::string& select,
                      const std::string& more = "") {
  return "  - {name: " + name + ", select: '" + select + "'" + more + "}\n";
}

const std::string retry_rules =
    "rules:\n" +
    rule_yaml("retry",
              last_record + ":log/verdict = \"fail\" and tc/id = " + last_record + ":log/name",
              ", max-uses: 4") +
    rule_yaml("rest", not_run_yet);

// The trials that satisfy `select`, each once.
std::string plan_selecting(const std::string& select) {
  const FakeCampaign campaign{"vary: {outage: [as-modelled, 10min]}\nrules:\n" +
                              rule_yaml("only", not_run_yet + " and " + select)};
  return plan_of(campaign.run(failing_only("")));
}

// Whether the record of T2, which fails after T1 has passed, satisfies `condition`.
bool second_record_has(const std::string& condition) {
  const FakeCampaign campaign{"rules:\n" +
                              rule_yaml("seen", "{log/number = 2 and " + condition + "}:log") +
                              rule_yaml("rest", not_run_yet)};
  return campaign.run(failing_only("T2"), {.budget = 3}).records.at(2).rule == "seen";
}

}  // namespace

TEST_CASE("the default rules begin with the longest outage, cover first, and run every trial") {
  const CampaignResults results = FakeCampaign{two_lengths}.run(failing_only(""));
  CHECK_THAT(plan_of(results), Catch::StartsWith("T1@10min T2@10min T3@10min T"));
  CHECK(results.records[2].percent == 100);
  std::set<std::size_t> trials;
  for (const Record& record : results.records) trials.insert(record.trial);
  CHECK(trials.size() == 6);
  CHECK(results.records.size() == 6);
  CHECK(plan_of(FakeCampaign{}.run(failing_only(""))) == "T1 T2 T3");
}

TEST_CASE("the pack cover-first covers every pair, then tries the variations") {
  const CampaignResults results = FakeCampaign{cover_first}.run(failing_only(""));
  CHECK(plan_of(results) == "T1@5s T2@5s T3@5s T1@10min T2@10min T3@10min");
  CHECK(results.ending == Ending::exhausted);
  CHECK(results.records[0].covered == std::vector<std::string>{"pair A -> A"});
  CHECK(results.records[0].percent == Approx(100.0 / 3));
  CHECK(results.records[2].percent == 100);
}

TEST_CASE("an earlier verdict changes a rule's choice") {
  const CampaignResults results = FakeCampaign{cover_first}.run(failing_only("T3@5s"));
  CHECK(plan_of(results) == "T1@5s T2@5s T3@5s T3@10min T1@10min T2@10min");
  CHECK(results.records[3].rule == "cover-first: same path as a failure");
  CHECK(results.records[4].rule == "cover-first: same zone as a failure");
  CHECK(results.records[5].rule == "cover-first: not run yet");
}

TEST_CASE("a run in error covers nothing, so its path is tried again first") {
  const CampaignResults results = FakeCampaign{cover_first}.run(
      FakeExecutor{[](const Execution& execution, const EventSink& sink) {
        if (execution.trial.name == "T1@5s") throw std::runtime_error{"broken"};
        emit_run(execution, sink);
      }});
  CHECK(plan_of(results) == "T1@5s T1@10min T2@5s T3@5s T2@10min T3@10min");
  CHECK(results.records[0].covered.empty());
  CHECK(results.records[0].percent == 0);
}

TEST_CASE("max-uses retires a rule, and each repeat has a seed of its own") {
  const CampaignResults results = FakeCampaign{retry_rules}.run(failing_only("T2"));
  CHECK(plan_of(results) == "T1 T2 T2 T2 T2 T2 T3");
  std::set<Seed> seeds;
  for (const Record& record : results.records) seeds.insert(record.seed);
  CHECK(seeds.size() == 7);
}

TEST_CASE("a campaign says why it ended") {
  const CampaignResults endless =
      FakeCampaign{"rules:\n" + rule_yaml("all", "tc")}.run(failing_only(""));
  CHECK(endless.records.size() == 9);
  CHECK(endless.ending == Ending::budget);
  CHECK(FakeCampaign{}.run(failing_only(""), {.budget = 2}).ending == Ending::budget);
  CHECK(FakeCampaign{}.run(failing_only(""), {.budget = 3}).ending == Ending::exhausted);

  const CampaignResults fast =
      FakeCampaign{}.run(failing_only("T2"), {.fail_fast = true, .jobs = 3});
  CHECK(plan_of(fast) == "T1 T2");
  CHECK(fast.ending == Ending::fail_fast);
  CHECK_FALSE(std::filesystem::exists(fast.folder / history_path(3)));
}

TEST_CASE("sequential and random run each trial once, with the same seed for a trial") {
  const auto run = [](const std::string& strategy, Seed seed) {
    return FakeCampaign{two_lengths}.run(failing_only(""), {.seed = seed, .strategy = strategy});
  };
  const CampaignResults in_order = run("sequential", 1);
  CHECK(plan_of(in_order) == "T1@5s T1@10min T2@5s T2@10min T3@5s T3@10min");

  const CampaignResults shuffled = run("random", 1);
  std::set<std::size_t> trials;
  for (const Record& record : shuffled.records) {
    CHECK(trials.insert(record.trial).second);
    CHECK(record.seed == in_order.records[record.trial].seed);
  }
  CHECK(trials.size() == 6);
  CHECK(plan_of(shuffled) == plan_of(run("random", 1)));
  CHECK(plan_of(shuffled) != plan_of(run("random", 2)));
}

TEST_CASE("rules see a trial's steps, crossings, variation and cost") {
  CHECK(plan_selecting("tc/test = \"T2\"") == "T2 T2@10min");
  CHECK(plan_selecting("tc/step[3] = \"C\"") == "T3 T3@10min");
  CHECK(plan_selecting("tc/crossing/zone = 2") == "T2 T2@10min");
  CHECK(plan_selecting("tc/crossing/entry != tc/crossing/exit") == "T3 T3@10min");
  CHECK(plan_selecting("tc/crossing/length = 60") == "T3");  // Two steps of 30 s.
  CHECK(plan_selecting("tc/variation/outage > 60") == "T1@10min T2@10min T3@10min");
  CHECK(plan_selecting("tc/variation/name = \"as-modelled\"") == "T1 T2 T3");
  CHECK(plan_selecting("tc/cost/steps = 4 and tc/cost/seconds < 600") == "T3");
  CHECK(plan_selecting("tc/coverage/item = \"pair B -> B\"") == "T2 T2@10min");
}

TEST_CASE("rules see a record's nine fields and its checks") {
  CHECK(second_record_has("log/name = \"T2\" and log/verdict = \"fail\" and log/rule = \"rest\""));
  CHECK(second_record_has("log/faultdetection = 1 and log/checks/consistent-data = \"fail\""));
  CHECK(second_record_has("log/path/event[1] = \"S\""));
  CHECK(second_record_has("log/coverage/item = \"pair B -> B\" and log/coverage/percent > 66"));
  CHECK(second_record_has("log/time/execution = 600 and log/time/response = 0"));
  CHECK(second_record_has("log/relatedtestcases/name = \"T3\""));
  CHECK_FALSE(second_record_has("log/relatedtestcases/name != \"T3\""));
}

TEST_CASE("a record's path has steps and link changes, and its response is the slowest return") {
  using std::chrono::seconds;
  const auto stored = [](int t, const std::string& source) {
    return Event{
        seconds{t}, "c", "stored", {Field::text("source", source), Field::text("id", "1")}};
  };
  const Record record = observe({{seconds{0}, "d", "step", {Field::text("name", "S")}},
                                 {seconds{1}, "d", "link-down"},
                                 {seconds{10}, "d", "link-up"},
                                 stored(11, "other"),
                                 stored(14, "d"),
                                 stored(30, "d"),
                                 {seconds{40}, "", "end"}},
                                {});
  CHECK(record.path == std::vector<std::string>{"S", "link-down", "link-up"});
  CHECK(record.response == seconds{4});
  CHECK(record.execution == seconds{40});
}

TEST_CASE("the log keeps the other eligible trials as changes") {
  const FakeCampaign campaign{cover_first};
  campaign.run(failing_only(""));
  const CampaignResults results = load_results(campaign.folder());
  const std::vector<std::vector<std::size_t>> expected{{1, 2, 3, 4, 5}, {3, 4, 5}, {5},
                                                       {3, 5},          {5},       {}};
  for (const Record& record : results.records)
    CHECK(related_trials(results, record) == expected.at(record.number - 1));
  CHECK(results.records.at(1).related_changes == std::vector<TrialRange>{{1, 2}});
}

TEST_CASE("the log and the histories are the same for any number of workers") {
  const auto outcome = [](const std::string& rules, Seed seed, std::size_t jobs) {
    const FakeCampaign campaign{"vary: {outage: [1s, 2s, 3s, 4s]}\n" + rules};
    // Verdicts that no forecast can guess, and runs that overtake each other.
    campaign.run(FakeExecutor{[](const Execution& execution, const EventSink& sink) {
                   usleep(execution.seed % 3000);
                   emit_run(execution, sink, execution.seed / 7 % 3 == 0);
                 }},
                 {.seed = seed, .jobs = jobs});
    std::string bytes;
    for (const Record& record : load_results(campaign.folder()).records)
      bytes += encode_record(record) + read_bytes(campaign.folder() / record.history);
    CHECK_FALSE(std::filesystem::exists(campaign.folder() / pending_folder));
    return bytes;
  };
  const std::string rules = GENERATE(std::string{}, retry_rules);
  const Seed seed = GENERATE(1, 2, 3);
  const std::string alone = outcome(rules, seed, 1);
  CHECK_THAT(alone, Catch::Contains("\"verdict\":\"fail\""));
  CHECK(outcome(rules, seed, 2) == alone);
  CHECK(outcome(rules, seed, 7) == alone);
}

TEST_CASE("a replay repeats the run, and names the first difference") {
  const FakeCampaign campaign;
  campaign.run(failing_only("T2"));
  const CampaignResults results = load_results(campaign.folder());
  const testing::TempDir scratch;

  FakeExecutor same = failing_only("T2");
  const Replay again = replay(results, results.records[1], same, {scratch.path() / "1.jsonl"});
  CHECK(again.difference.empty());
  CHECK(again.record.judgement.verdict == Verdict::fail);

  FakeExecutor mended = failing_only("");
  const Replay other = replay(results, results.records[1], mended, {scratch.path() / "2.jsonl"});
  CHECK_THAT(other.difference, Catch::StartsWith("the histories part at line 4\n"));
  CHECK(other.record.judgement.verdict == Verdict::pass);

  Record misjudged = results.records[1];
  misjudged.judgement.verdict = Verdict::pass;
  CHECK(replay(results, misjudged, same, {scratch.path() / "3.jsonl"}).difference ==
        "the verdict was pass, and is now fail");
}

}  // namespace notspot
