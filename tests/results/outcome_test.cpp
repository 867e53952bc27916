#include "results/outcome.h"

#include <catch2/catch.hpp>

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

}  // namespace notspot
