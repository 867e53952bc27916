#include "results/outcome.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.h"
#include "model/zones.h"
#include "results/parts.h"

namespace notspot {
namespace {

// In these modes every crossing is an outage. Of a test case with none, only its history can tell.
bool is_sure_of_outages(const CampaignResults& results) {
  const Scenario& scenario = results.scenario;
  return (scenario.outages == OutageMode::zones || scenario.outages == OutageMode::both) &&
         std::ranges::all_of(results.trials, [&](const Trial& trial) {
           const Path& path = trial.test.path;
           return path.steps.empty() || has_crossing(scenario.process, scenario.threshold, path);
         });
}

// One run is better told by its checks than as "1 of 1 run".
Outcome told_by_checks(Outcome outcome, const Judgement& judgement) {
  if (outcome.verdict == Verdict::none || outcome.verdict == Verdict::error) return outcome;
  if (!judgement.remark.empty() && outcome.verdict != Verdict::pass)
    return {outcome.verdict, judgement.cause == Cause::crash    ? "A program crashed."
                             : outcome.verdict == Verdict::fail ? "The run failed."
                                                                : "The run gave no sure verdict."};
  std::vector<std::string> deciding;
  for (const Finding& finding : judgement.findings)
    if (finding.verdict == outcome.verdict) deciding.emplace_back(to_string(finding.check));
  if (outcome.verdict == Verdict::fail) return {outcome.verdict, joined(deciding) + " failed."};
  if (outcome.verdict == Verdict::inconc)
    return {outcome.verdict, "The run ended before " + joined(deciding) + " could be decided."};
  const std::size_t idle = std::ranges::count(judgement.findings, Verdict::none, &Finding::verdict);
  return {outcome.verdict,
          counted(deciding.size(), "check") + " passed" +
              (idle == 0 ? "." : fmt::format(", and {} had nothing to judge.", idle))};
}

Caveat budget_caveat(const CampaignResults& results, std::size_t runs) {
  const bool by_time = runs < results.budget && results.time_budget;
  const bool derives = has_derived_trials(results);
  const bool by_default = results.budget == default_runs_per_trial * listed_trials(results) +
                                                (derives ? default_runs_to_derive : 0);
  const bool by_rules = results.strategy == "rules" && !results.scenario.rules.empty() && !derives;
  return {.name = "budget",
          .message = fmt::format(
              "the {}budget of {} ended the campaign while trials were eligible",
              by_default && !by_time ? "default " : "",
              by_time ? format_duration(*results.time_budget) : counted(results.budget, "run")),
          .remedy = by_time ? "go on with --resume"
                    : by_rules
                        ? "raise --budget, or retire a rule that never runs out with max-uses"
                        : "raise --budget"};
}

// Each scenario must pass by its own expectations, and one that never ran has not.
Outcome outcome_of_parts(const CampaignResults& results) {
  std::map<Verdict, std::vector<std::string>> reasons;
  std::set<Verdict> verdicts;
  for_each_part(results, [&](const CampaignResults& part) {
    const Outcome outcome = outcome_of(part);
    verdicts.insert(outcome.verdict);
    reasons[outcome.verdict].push_back(part.scenario.name + ": " + outcome.reason);
  });
  const Verdict verdict = verdict_of_campaigns(verdicts, false);
  return {verdict, joined(reasons[verdict], " ")};
}

// Derived outages end with the promise, and a notice may be missing for as long as its limit.
void add_notices_beyond_the_promise(Caveats& caveats, const Expectations& expect) {
  for (const auto& [check, limit] : {std::pair{Check::offline_notice, expect.offline_notice_within},
                                     {Check::peers_told, expect.peers_told_within}}) {
    if (expect.off.contains(check) || limit < expect.cache_holds_for) continue;
    caveats.add(
        {.name = "promise-under-limit",
         .message = fmt::format(
             "no derived outage was over {}, so {} could miss no notice within its {}",
             format_duration(expect.cache_holds_for), to_string(check), format_duration(limit)),
         .remedy = "raise expect.cache-holds.for, or lower that check's 'within'"},
        0);
  }
}

}  // namespace

OutcomeTally::OutcomeTally(const CampaignResults& results) {
  if (results.dropped) *this = *results.dropped;
  for (const Record& record : results.records)
    add(record.judgement, scenario_of(results, record).expect);
}

void OutcomeTally::add(const Judgement& judgement, const Expectations& expect) {
  ++runs_;
  ++verdicts_[judgement.verdict];
  if (judgement.cause != Cause::none) causes_.insert(judgement.cause);
  witness(judgement);
  caveats_.add(Caveats{judgement, expect});
}

void OutcomeTally::witness(const Judgement& judgement) {
  for (const Finding& finding : judgement.findings)
    if (finding.verdict != Verdict::none) judged_.insert(finding.check);
  had_outage_ |=
      judgement.measurements.contains("outages") || judgement.measurements.contains("other-faults");
}

Outcome OutcomeTally::outcome(const Expectations& expect, Ending ending,
                              bool sure_of_outages) const {
  using enum Verdict;
  const auto share = [&](Verdict verdict) {
    return fmt::format("{} of {}", verdicts_.at(verdict), counted(runs_, "run"));
  };
  const bool own_verdicts = causes_.contains(Cause::testcase);
  if (verdicts_.contains(fail)) return {fail, share(fail) + " failed."};
  if (verdicts_.contains(error))
    return {error, own_verdicts ? share(error) + " ended in an error."
                                : "The harness failed in " + share(error) + "."};
  if (verdicts_.contains(inconc))
    return {inconc, share(inconc) + (causes_.empty() ? " ended before a verdict could be known."
                                                     : " gave no sure verdict.")};
  // What was never run might have failed.
  if (ending == Ending::interrupted || ending == Ending::unfinished)
    return {inconc, fmt::format("The campaign was stopped after {}.", counted(runs_, "run"))};
  if (runs_ == 0) return {none, "No trial was run."};
  if (!verdicts_.contains(pass))
    return {none, own_verdicts ? "No testcase set a verdict." : "No check had anything to judge."};

  std::vector<std::string> idle;
  for (const CheckInfo& info : checks_of(expect))
    if (expect.named.contains(info.check) && !judged_.contains(info.check))
      idle.emplace_back(info.name);
  if (!idle.empty())
    return {none,
            "The scenario expects " + joined(idle) + ", which had nothing to judge in any run."};
  if (!had_outage_ && !sure_of_outages) return {none, "No link went down in any run."};

  std::string reason = share(pass) + " passed" +
                       (causes_.contains(Cause::speed) ? ", approximately" : "") +
                       (verdicts_.contains(none) ? ", and the rest had nothing to judge." : ".");
  for (const Diagnostic& caveat : caveats_.warnings()) reason += " But " + caveat.message + ".";
  return {pass, reason};
}

Outcome outcome_of(const CampaignResults& results) {
  if (!results.further.empty()) return outcome_of_parts(results);
  const Scenario& scenario = results.scenario;
  return OutcomeTally{results}.outcome(scenario.expect, results.ending,
                                       is_sure_of_outages(results));
}

Outcome outcome_of_replay(const CampaignResults& results, const Record& again) {
  const Scenario& scenario = results.scenario;
  OutcomeTally tally;
  tally.add(again.judgement, scenario.expect);
  for (const Record& other : results.records)
    if (other.number != again.number) tally.witness(other.judgement);
  return tally.outcome(scenario.expect, Ending::exhausted, is_sure_of_outages(results));
}

Outcome outcome_of_history(const Judgement& judgement, const Expectations& expect) {
  OutcomeTally tally;
  tally.add(judgement, expect);
  return told_by_checks(tally.outcome(expect, Ending::exhausted, false), judgement);
}

Verdict verdict_of_campaigns(const std::set<Verdict>& verdicts, bool stopped) {
  using enum Verdict;
  for (const Verdict verdict : {fail, error, inconc, none, pass})
    if (verdicts.contains(verdict) || (verdict == inconc && stopped)) return verdict;
  return none;
}

Caveats campaign_caveats(const CampaignResults& results,
                         std::optional<std::vector<std::string>> uncovered) {
  const Record* last = results.records.empty() ? nullptr : &results.records.back();
  if (!uncovered && last && last->percent > 0 && last->percent < 100)
    uncovered.emplace(1, "the rest of the criterion");
  Caveats caveats;
  if (results.ending == Ending::budget)
    caveats.add(budget_caveat(results, last ? last->number : 0), 0);
  // The other endings were asked for, or leave no pass.
  const bool exhausted = results.ending == Ending::exhausted;
  const bool must_cover = results.scenario.criterion != Criterion::random_walk;
  if (must_cover && uncovered && !uncovered->empty() &&
      (exhausted || results.ending == Ending::budget))
    caveats.add(
        {.name = "coverage",
         .message = "no run covered " + printable(abridged(*uncovered, 5)),
         .remedy = exhausted && !results.scenario.rules.empty()
                       ? "a last rule 'not (tc/id = {log}:log/name)' runs what the others leave"
                       : ""},
        0);
  for (const Scenario* scenario : scenarios_of(results))
    if (const std::string doubt = doubt_about_paths(scenario->process); !doubt.empty())
      caveats.add(
          {.name = "unmodelled",
           .message = doubt,
           .remedy = "model it with 'variables', 'when' and 'set', then remove 'unmodelled'"},
          0);
  if (has_derived_trials(results)) add_notices_beyond_the_promise(caveats, results.scenario.expect);
  caveats.add(OutcomeTally{results}.caveats());
  return caveats;
}

std::vector<Diagnostic> caveats_of(const CampaignResults& results) {
  return campaign_caveats(results).warnings();
}

}  // namespace notspot
