#include "results/outcome.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "base/text/text.h"
#include "history/blind_spots.h"
#include "model/ttcn3.h"

namespace notspot {
namespace {

std::size_t count_runs(const CampaignResults& results, Verdict verdict) {
  return std::ranges::count(results.records, verdict,
                            [](const Record& record) { return record.judgement.verdict; });
}

bool judged_anything(const CampaignResults& results, Check check) {
  for (const Record& record : results.records)
    for (const Finding& finding : record.judgement.findings)
      if (finding.check == check && finding.verdict != Verdict::none) return true;
  return false;
}

std::vector<std::string> named_but_idle(const CampaignResults& results) {
  const Expectations& expect = results.scenario.expect;
  std::vector<std::string> names;
  for (const Check check : expect.named)
    if (!expect.off.contains(check) && !judged_anything(results, check))
      names.emplace_back(to_string(check));
  return names;
}

// A suite's pass says nothing of these.
std::string testcases_never_run(const CampaignResults& results) {
  if (!results.scenario.ttcn3) return {};
  std::set<std::string_view> ran;
  for (const Record& record : results.records) ran.insert(results.trials.at(record.trial).test.id);
  const std::size_t all = results.scenario.ttcn3->testcases.size();
  if (ran.size() == all) return {};
  return fmt::format(" {} of {} never ran.", all - ran.size(), counted(all, "testcase"));
}

std::size_t runs_measuring(const CampaignResults& results, const std::string& measurement) {
  return std::ranges::count_if(results.records, [&](const Record& record) {
    return record.judgement.measurements.contains(measurement);
  });
}

std::string afterthoughts(const CampaignResults& results) {
  std::string text = testcases_never_run(results);
  for (const Diagnostic& caveat : caveats_of(results)) text += " But " + caveat.message + ".";
  return text;
}

}  // namespace

std::vector<Diagnostic> caveats_of(const CampaignResults& results) {
  const Expectations& expect = results.scenario.expect;
  std::vector<Diagnostic> caveats;
  const auto add = [&](const char* measurement, const std::string& what, const char* hint) {
    if (const std::size_t runs = runs_measuring(results, measurement))
      caveats.push_back({{}, fmt::format("in {}, {}", counted(runs, "run"), what), hint});
  };
  if (!expect.off.contains(Check::cache_holds) || !expect.off.contains(Check::cache_delivered))
    add(lost_in_long_outages,
        "readings never arrived and were not judged, since their outage was over " +
            format_duration(expect.cache_holds_for),
        "raise expect.cache-holds.for; 'power-on' and sampled outages lengthen a crossing's");
  if (!expect.off.contains(Check::consistent_data))
    add(overdue_at_the_end, "readings made online were overdue at the end, and were not judged",
        "make 'recover' well over expect.cache-delivered.within");
  add(cut_but_unseen, "a device lost its link, and no event told of its software",
      "check its programs' 'events' with --smoke, and each step's 'device'");
  return caveats;
}

Outcome outcome_of(const CampaignResults& results) {
  const std::string runs = counted(results.records.size(), "run");
  if (const std::size_t failed = count_runs(results, Verdict::fail))
    return {Verdict::fail, fmt::format("{} of {} failed.", failed, runs)};
  if (const std::size_t broken = count_runs(results, Verdict::error))
    return {Verdict::error, results.scenario.ttcn3
                                ? fmt::format("{} of {} ended in an error.", broken, runs)
                                : fmt::format("The harness failed in {} of {}.", broken, runs)};
  const bool remarked = std::ranges::any_of(
      results.records, [](const Record& record) { return !record.judgement.remark.empty(); });
  if (const std::size_t open = count_runs(results, Verdict::inconc))
    return {Verdict::inconc, fmt::format("{} of {} {}.", open, runs,
                                         remarked ? "gave no sure verdict"
                                                  : "ended before a verdict could be known")};
  // What was never run might have failed.
  if (results.ending == Ending::interrupted || results.ending == Ending::unfinished)
    return {Verdict::inconc, fmt::format("The campaign was stopped after {}.", runs)};
  if (results.records.empty()) return {Verdict::none, "No trial was run."};

  const std::size_t passed = count_runs(results, Verdict::pass);
  if (passed == 0)
    return {Verdict::none, results.scenario.ttcn3 ? "No testcase set a verdict."
                                                  : "No check had anything to judge."};
  if (const std::vector<std::string> idle = named_but_idle(results); !idle.empty())
    return {Verdict::none,
            fmt::format("The scenario expects {}, which had nothing to judge in any run.",
                        joined(idle))};
  // In the other modes, every crossing is an outage.
  const OutageMode mode = results.scenario.outages;
  if ((mode == OutageMode::field || mode == OutageMode::sampled) &&
      runs_measuring(results, "outages") == 0)
    return {Verdict::none, "No link went down in any run."};
  if (passed < results.records.size())
    return {Verdict::pass, fmt::format("{} of {} passed, and the rest had nothing to judge.{}",
                                       passed, runs, afterthoughts(results))};
  return {Verdict::pass, fmt::format("{} of {} passed{}.{}", passed, runs,
                                     remarked ? ", approximately" : "", afterthoughts(results))};
}

}  // namespace notspot
