#include "history/judgement.h"

#include <algorithm>
#include <array>

#include "history/blind_spots.h"
#include "history/checks/checks.h"
#include "history/measurements.h"
#include "history/run_conditions.h"

namespace notspot {
namespace {

constexpr std::array<std::string_view, 5> verdict_names{"none", "pass", "inconc", "fail", "error"};

Finding run_check(Check check, const HistoryIndex& index, const Expectations& expect) {
  switch (check) {
    case Check::offline_notice: return checks::offline_notice(index, expect);
    case Check::cache_holds: return checks::cache_holds(index, expect);
    case Check::peers_told: return checks::peers_told(index, expect);
    case Check::atomic_transactions: return checks::atomic_transactions(index, expect);
    case Check::online_notice: return checks::online_notice(index, expect);
    case Check::cache_delivered: return checks::cache_delivered(index, expect);
    case Check::consistent_data: return checks::consistent_data(index, expect);
    case Check::ordered_transactions: return checks::ordered_transactions(index, expect);
    case Check::smooth_return: return checks::smooth_return(index, expect);
  }
  return {.verdict = Verdict::error, .summary = "there is no such check"};
}

}  // namespace

std::string_view to_string(Verdict verdict) {
  return verdict_names.at(static_cast<std::size_t>(verdict));
}

std::optional<Verdict> verdict_named(std::string_view name) {
  const auto* found = std::ranges::find(verdict_names, name);
  if (found == verdict_names.end()) return std::nullopt;
  return static_cast<Verdict>(found - verdict_names.begin());
}

Judgement judge(const History& history, const Expectations& expect) {
  const HistoryIndex index = index_history(history, expect);
  Judgement judgement{.measurements = measure(index)};
  measure_delays(judgement.measurements, index, expect);
  measure_blind_spots(judgement.measurements, index, expect);
  for (const CheckInfo& info : all_checks) {
    if (expect.off.contains(info.check)) continue;
    Finding& finding = judgement.findings.emplace_back(run_check(info.check, index, expect));
    finding.check = info.check;
    judgement.verdict = std::max(judgement.verdict, finding.verdict);
  }
  measure_programs(judgement.measurements, index);
  apply_run_conditions(judgement, index);
  return judgement;
}

}  // namespace notspot
