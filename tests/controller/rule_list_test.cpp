#include <catch2/catch.hpp>

#include "controller/inspect.h"
#include "controller/packs.h"
#include "model/scenario_reader.h"
#include "results/record_json.h"
#include "results/result_folder.h"
#include "tests/controller/fake_executor.h"

namespace notspot::testing {
namespace {

const std::string short_and_long = "vary: {outage: [5s, 10min]}\n";
const std::string define_unrun = "  - {define: unrun, as: 'not (tc/id = {log}:log/name)'}\n";

std::string plan_under(const std::string& rules, const std::string& failing = "") {
  return plan_of(FakeCampaign{short_and_long + rules}.run(failing_only(failing)));
}

std::string error_in_rules(const std::string& rules) {
  return error_from([&] { rules_of(scenario_from(rules + "\n" + sketch("S->A*, A*->E"))); });
}

std::string warnings_about(const std::string& select) {
  const Scenario scenario =
      scenario_from("rules: [{select: '" + select + "'}]\n" + sketch("S->freezer*, freezer*->E"));
  const Campaign campaign{scenario,
                          find_zones(scenario.process, 0.5),
                          {{"T1", path_of(scenario.process, "S freezer E")}},
                          {}};
  std::string text;
  for (const Diagnostic& warning : campaign.warnings()) text += to_string(warning, "warning");
  return text;
}

}  // namespace

TEST_CASE("packs are spelt out in their place, under their own names") {
  CHECK(plan_under("rules: [coverage]") == "T1@5s T2@5s T3@5s");
  CHECK(plan_under("rules: [longest-first]") == "T1@10min T2@10min T3@10min T1@5s T2@5s T3@5s");
  CHECK(plan_under("rules: [confirm, coverage]", "T2@5s") == "T1@5s T2@5s T2@5s T3@5s");
  const CampaignResults results =
      FakeCampaign{short_and_long + "rules: [coverage, hunt]"}.run(failing_only(""));
  CHECK(results.records.size() == 6);
  CHECK(results.records[2].rule == "coverage: most left to cover");
  CHECK(results.records[3].rule.starts_with("hunt: "));
}

TEST_CASE("the shipped packs use no unknown label") {
  Shape shape = shape_of_trees();
  admit_derived_trials(shape);
  for (const auto& [name, text] : shipped_packs())
    for (const PlanningRule& rule :
         rules_of(scenario_from("rules: " + name + "\n" + sketch("S->A*"))))
      for (const Diagnostic& warning : lint_rule(rule.select, shape)) FAIL(to_string(warning));
  CHECK(shipped_packs().size() == 7);
}

TEST_CASE("a pack of one's own lies beside the scenario") {
  const TempDir folder;
  folder.write("mine.yaml", "rules:\n" + define_unrun + "  - {name: all, select: $unrun}\n");
  folder.write("bad.yaml", "rules:\n  - select: tc and\n");
  const auto rules = [&](const std::string& pack) {
    return rules_of(
        read_scenario(folder.write("s.yaml", "rules: [" + pack + "]\n" + sketch("S->A*"))));
  };
  CHECK(rules("mine.yaml").at(0).name == "mine: all");
  CHECK_THAT(error_from([&] { rules("bad.yaml"); }),
             Catch::Contains("bad.yaml:2:19: error: in rule"));
  CHECK_THAT(error_from([&] { rules("gone.yaml"); }),
             Catch::Contains("s.yaml:1:9: error: there is no file"));
}

TEST_CASE("slips in a list of rules are named") {
  const auto [rules, message] = GENERATE(table<std::string, std::string>({
      {"rules: [hnut]", "1:9: error: unknown pack 'hnut'\n  hint: did you mean 'hunt'?"},
      {"rules: [hunt, hunt]", "1:15: error: the pack 'hunt' is in the list twice"},
      {"rules: [{define: a, as: $b}, {define: b, as: $a}]", "is defined by itself"},
      {"rules: [{define: 'a b', as: tc}]", "a sub-rule cannot be named 'a b'"},
      {"rules: [{define: a, as: not tc}, {select: $a = 1}]",
       "'$a' is a condition, and has no value"},
      {"rules: [{select: tc, pick: cheapset}]", "1:28: error: in rule 'rule 1': expected 'first'"},
      {"rules: [{select: tc, pick: [random, cheapest]}]", "1:37: error: in rule 'rule 1': no tie"},
      {"rules: [{select: tc, pick: 'max {tc}:tc/id'}]", "this is the same for every trial"},
      {"rules: [{stop-when: tc, max-uses: 1}]", "'max-uses'"},
  }));
  CHECK_THAT(error_in_rules(rules), Catch::Contains(message));
}

TEST_CASE("stop-when ends a campaign, wherever it stands") {
  const std::string key = GENERATE("stop-when", "stop when");
  const FakeCampaign campaign{short_and_long + "rules:\n  - cover-first\n  - {" + key +
                              ": 'count({log}:log) > 1 and log[last]/verdict = \"fail\"'}\n"};
  const CampaignResults results = campaign.run(failing_only("T3@5s"), {.jobs = 3});
  CHECK(plan_of(results) == "T1@5s T2@5s T3@5s");
  CHECK(load_results(campaign.folder()).ending == Ending::stop_when);
  CHECK(plan_under("rules: [coverage, {stop-when: 'log[last]'}]") == "T1@5s");
}

TEST_CASE("a random pick follows the seed, and not the number of workers") {
  const auto plan = [](Seed seed, std::size_t jobs) {
    return plan_of(FakeCampaign{short_and_long + "rules:\n" + define_unrun +
                                "  - {select: $unrun, pick: random}"}
                       .run(failing_only(""), {.seed = seed, .jobs = jobs}));
  };
  CHECK(plan(1, 1) == plan(1, 4));
  CHECK(plan(1, 1) != plan(2, 1));
}

TEST_CASE("what can never match gets a warning, with the nearest that could") {
  const auto [select, message] = GENERATE(table<std::string, std::string>({
      {"tc/crosing/zone = 1",
       "test.yaml:1:22: warning: in rule 'rule 1': 'tc' never holds 'crosing', so this finds "
       "nothing\n  hint: did you mean 'crossing'?"},
      {"{log/checks/cache-hold = \"fail\"}:log", "did you mean 'cache-holds'?"},
      {"log[last]//peak-backlogg > 1", "did you mean 'peak-backlog'?"},
      {"tc/zone = 1", "did you mean 'tc/crossing/zone'?"},
      {"tc/id = T1", "text goes in double quotes: \"T1\""},
      {"tc/step = \"frezer\"", "the value is never \"frezer\"\n  hint: did you mean \"freezer\"?"},
      {"log[last]/verdict = \"failed\"", "did you mean \"fail\"?"},
      {"log/verdict = \"fail\"", "a trial is judged here, so a path from 'log' finds nothing"},
      {"{log[2]}:log", "a tree has one root"},
  }));
  CHECK_THAT(warnings_about(select), Catch::Contains(message));
  CHECK(warnings_about("tc/step = \"freezer\" and not {log/nearness/* > 0.5}://event = \"x\"")
            .empty());
}

TEST_CASE("an explanation says why a trial was picked, and why earlier rules had none") {
  const FakeCampaign campaign{
      short_and_long + "rules:\n" + define_unrun +
      "  - {name: once, select: tc, max-uses: 1}\n"
      "  - {name: after failure, select: '$unrun and  log[last]/verdict = \"fail\" and tc'}\n"
      "  - {name: long, select: $unrun and tc/variation/outage > 5, pick: min tc/cost/steps}\n"};
  const CampaignResults results = campaign.run(failing_only(""));
  const std::vector<Explanation> all =
      explain_campaign(results, [](const Record&) { return true; });
  REQUIRE(all.size() == 5);
  const std::vector<Reason>& second = all[1].reasons;
  REQUIRE(second.size() == 3);
  CHECK(second[0].text == "has retired, after 1 use");
  CHECK(second[1].text ==
        "has no trial: '$unrun' leaves 5, then 'log[last]/verdict = \"fail\"' leaves 0");
  CHECK(second[2].text ==
        "picks: '$unrun' leaves 5, then 'tc/variation/outage > 5' leaves 3; "
        "'min tc/cost/steps' leaves 2, then the first is taken");
  CHECK(all.back().record == nullptr);
}

TEST_CASE("a record shows its measurements, and the share of each limit that they took") {
  Record record;
  record.judgement.measurements = {
      {"time-to-notice", 45}, {"time-to-tell-peers", 9}, {"time-to-tell-peers-return", 18},
      {"peak-backlog", 1e7},  {"cache-held", 600},       {"longest-outage", 900},
      {"readings-lost", 300}, {"time-to-drain", 1}};
  const Tree tree = record_tree(record, {.off = {Check::cache_delivered}}, {});
  std::string nearness;
  for (const Tree& share : std::ranges::find(tree.children, "nearness", &Tree::label)->children)
    nearness += share.label + "=" + share.text + " ";
  CHECK(nearness == "offline-notice=0.75 cache-holds=6 peers-told=0.2 ");
  const Tree& measurements = *std::ranges::find(tree.children, "measurements", &Tree::label);
  CHECK(std::ranges::find(measurements.children, "peak-backlog", &Tree::label)->text == "10000000");
}

TEST_CASE("a resumed campaign ends with the log of an unbroken one") {
  const std::string yaml = short_and_long + "rules: [confirm, hunt]";
  const auto log_in = [](const FakeCampaign& campaign) {
    std::string log;
    for (const Record& record : load_results(campaign.folder()).records)
      log += encode_record(record);
    return log;
  };
  const FakeCampaign unbroken{yaml};
  unbroken.run(failing_only("T2@5s"));

  const FakeCampaign broken{yaml};
  broken.run(failing_only("T2@5s"), {.budget = GENERATE(1U, 4U, 7U)});
  const CampaignResults earlier = load_results(broken.folder());
  // As if killed between keeping a run's files and logging it.
  create_directories(RunFiles{broken.folder() / history_path(earlier.records.size() + 1)}.folder() /
                     "x");
  const Zones zones = find_zones(earlier.scenario.process, 0.5);
  FakeExecutor executor = failing_only("T2@5s");
  CHECK(Campaign{earlier, zones, {.budget = 18, .jobs = 2}}.run(executor, broken.folder()).ending ==
        Ending::exhausted);
  CHECK(log_in(broken) == log_in(unbroken));

  CampaignResults other = earlier;
  other.scenario.rules.clear();
  CHECK_THAT(error_from([&] {
               Campaign{other, zones, {}};
             }),
             Catch::Contains("the rules no longer pick run 1"));
}

TEST_CASE("a time budget ends a campaign that would never end") {
  const CampaignResults results = FakeCampaign{"rules: [{select: tc}]"}.run(
      failing_only(""), {.time_budget = std::chrono::milliseconds{200}});
  CHECK(results.ending == Ending::budget);
  CHECK(results.records.size() < results.budget);
}

}  // namespace notspot::testing
