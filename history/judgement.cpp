#include "history/judgement.h"

#include <algorithm>
#include <array>

#include "history/blind_spots.h"
#include "history/checks/checks.h"
#include "history/measurements.h"
#include "history/properties/properties.h"
#include "history/run_conditions.h"

namespace notspot {
namespace {

constexpr std::array<std::string_view, 5> verdict_names{"none", "pass", "inconc", "fail", "error"};

#define NOTSPOT_FUNCTION(symbol, name, question) &checks::symbol,
constexpr std::array check_functions{NOTSPOT_CHECKS(NOTSPOT_FUNCTION)};
#undef NOTSPOT_FUNCTION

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
  return judge(history, expect, {});
}

Judgement judge(const History& history, const Expectations& expect, const OutsideJudge& outside) {
  const HistoryIndex index = index_history(history, expect);
  Judgement judgement{.measurements = measure(index)};
  measure_delays(judgement.measurements, index, expect);
  measure_blind_spots(judgement.measurements, index, expect);
  for (const CheckInfo& info : all_checks) {
    if (expect.off.contains(info.check)) continue;
    Finding& finding = judgement.findings.emplace_back(
        check_functions.at(static_cast<std::size_t>(info.check))(index, expect));
    finding.check = info.check;
    judgement.verdict = std::max(judgement.verdict, finding.verdict);
  }
  judgement.caveats = find_caveats(index, expect);
  judge_properties(judgement, index, expect, outside);
  measure_programs(judgement.measurements, index);
  apply_run_conditions(judgement, index);
  return judgement;
}

}  // namespace notspot
