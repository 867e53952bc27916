#include "results/outcome.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "model/text.h"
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

}  // namespace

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
  if (passed < results.records.size())
    return {Verdict::pass, fmt::format("{} of {} passed, and the rest had nothing to judge.{}",
                                       passed, runs, testcases_never_run(results))};
  return {Verdict::pass,
          fmt::format("{} of {} passed{}.{}", passed, runs, remarked ? ", approximately" : "",
                      testcases_never_run(results))};
}

}  // namespace notspot
