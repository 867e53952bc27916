#include "history/checks/tally.h"

#include <algorithm>

namespace notspot::checks {
namespace {

constexpr std::size_t most_problems = 10;

Finding finding_of(Verdict verdict, std::vector<Problem> problems) {
  std::ranges::stable_sort(problems, {}, &Problem::from);
  std::string summary = problems.front().message;
  if (problems.size() > 1) summary += " (and " + counted(problems.size() - 1, "more problem") + ")";
  problems.resize(std::min(problems.size(), most_problems));
  for (Problem& problem : problems) {
    std::vector<std::size_t>& evidence = problem.evidence;
    std::ranges::sort(evidence);
    evidence.erase(std::unique(evidence.begin(), evidence.end()), evidence.end());
  }
  return {.verdict = verdict, .summary = std::move(summary), .problems = std::move(problems)};
}

}  // namespace

Finding Tally::conclude(std::string if_passed, std::string if_none) {
  if (!failures_.empty()) return finding_of(Verdict::fail, std::move(failures_));
  if (!doubts_.empty()) return finding_of(Verdict::inconc, std::move(doubts_));
  if (passed_ > 0) return {.verdict = Verdict::pass, .summary = std::move(if_passed)};
  return {.verdict = Verdict::none, .summary = std::move(if_none)};
}

Problem problem_in(const DeviceLog& device, const Outage* outage, Problem problem) {
  problem.device = device.name;
  if (outage) {
    problem.evidence.push_back(outage->cut);
    if (outage->restored) problem.evidence.push_back(*outage->restored);
  }
  return problem;
}

}  // namespace notspot::checks
