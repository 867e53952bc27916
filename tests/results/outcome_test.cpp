#include "results/outcome.h"
#include "results/record_json.h"

#include <catch2/catch.hpp>
#include <nlohmann/json.hpp>

namespace notspot {
namespace {

// Each run has the verdict of its one check, cache-holds.
CampaignResults campaign_of(const std::vector<Verdict>& verdicts) {
  CampaignResults results{.ending = Ending::exhausted};
  for (const Verdict verdict : verdicts)
    results.records.push_back({.judgement = {verdict, {{Check::cache_holds, verdict}}}});
  return results;
}

}  // namespace

TEST_CASE("a failure outranks all, and only judged runs pass") {
  using enum Verdict;
  CHECK(outcome_of(campaign_of({error, fail, inconc})).verdict == fail);
  CHECK(outcome_of(campaign_of({pass, inconc, error})).verdict == error);
  CHECK(outcome_of(campaign_of({pass, inconc})).verdict == inconc);
  CHECK(outcome_of(campaign_of({none, none})).verdict == none);
  CHECK(outcome_of(campaign_of({})).verdict == none);
  CHECK(outcome_of(campaign_of({none, pass})).verdict == pass);
  CHECK(outcome_of(campaign_of({pass, fail, pass})).reason == "1 of 3 runs failed.");
}

TEST_CASE("a named check must judge something in some run") {
  CampaignResults results = campaign_of({Verdict::none, Verdict::pass});
  results.scenario.expect.named = {Check::cache_holds};
  CHECK(outcome_of(results).verdict == Verdict::pass);
  results.scenario.expect.named.insert(Check::peers_told);
  CHECK(outcome_of(results).verdict == Verdict::none);
  CHECK_THAT(outcome_of(results).reason, Catch::Contains("peers-told"));
}

TEST_CASE("a campaign that was stopped does not pass, but one within its budget does") {
  CampaignResults results = campaign_of({Verdict::pass});
  results.ending = GENERATE(Ending::interrupted, Ending::unfinished);
  CHECK(outcome_of(results).verdict == Verdict::inconc);
  results.ending = Ending::budget;
  CHECK(outcome_of(results).verdict == Verdict::pass);
}

TEST_CASE("caveats add up over runs, whether or not their records are kept") {
  CampaignResults results = campaign_of({Verdict::pass, Verdict::pass, Verdict::pass});
  results.records[0].judgement.caveats = {{.count = 2, .message = "lines were dropped"}};
  results.records[2].judgement.caveats = {{.count = 5, .message = "lines were dropped"}};
  const std::string reason = "3 of 3 runs passed. But in 2 runs, lines were dropped (7 in all).";
  CHECK(outcome_of(results).reason == reason);
  const auto dropped = std::make_shared<OutcomeTally>();
  dropped->add(results.records[0].judgement, {});
  results.dropped = dropped;
  results.records.erase(results.records.begin());
  CHECK(outcome_of(results).reason == reason);
}

TEST_CASE("a replay is credited with what the other runs judged, and not with its logged self") {
  CampaignResults results = campaign_of({Verdict::pass, Verdict::pass});
  results.records[1].number = 2;
  results.records[1].judgement.findings.push_back({Check::peers_told, Verdict::pass});
  results.scenario.expect.named = {Check::peers_told};
  Record again = results.records[0];
  CHECK(outcome_of_replay(results, again).verdict == Verdict::pass);
  again.number = 2;
  CHECK(outcome_of_replay(results, again).verdict == Verdict::none);
}

TEST_CASE("a stored record keeps any check's name, its cause and its caveats") {
  Record record;
  record.judgement = {.findings = {{check_called("no-panic"), Verdict::fail}},
                      .remark = "late",
                      .cause = Cause::never_ready,
                      .culprit = "app on van",
                      .caveats = {{Caveat::Kind::unread, "lines", 3, "what", "how"}}};
  const Judgement read = decode_record(encode_record(record)).judgement;
  CHECK(to_string(read.findings.at(0).check) == "no-panic");
  CHECK(read.cause == Cause::never_ready);
  CHECK(read.culprit == "app on van");
  CHECK(read.caveats == record.judgement.caveats);
}

TEST_CASE("a record of the first release gets its cause on reading") {
  const auto cause_of_old = [](Judgement judgement) {
    judgement.remark = "words";
    nlohmann::json stored = nlohmann::json::parse(encode_record({.judgement = judgement}));
    for (const char* newer : {"cause", "culprit", "caveats"}) stored["remark"].erase(newer);
    return decode_record(stored.dump()).judgement.cause;
  };
  using enum Verdict;
  CHECK(cause_of_old({.verdict = fail, .cut_short = true}) == Cause::crash);
  CHECK(cause_of_old({.verdict = inconc, .rerun = Rerun::with_less_beside}) == Cause::lag);
  CHECK(cause_of_old({.verdict = pass, .measurements = {{"speed", 10}}}) == Cause::speed);
  CHECK(cause_of_old({.verdict = inconc, .measurements = {{"speed", 1}}}) == Cause::never_ready);
}

}  // namespace notspot
