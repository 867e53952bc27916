#include "results/record.h"

#include <algorithm>
#include <array>

#include "history/testcase_events.h"

namespace notspot {
namespace {

// In the order of the enumeration.
constexpr std::array<std::string_view, 6> ending_names{"unfinished", "exhausted",   "budget",
                                                       "fail-fast",  "interrupted", "stop-when"};

}  // namespace

std::string_view to_string(Ending ending) {
  return ending_names.at(static_cast<std::size_t>(ending));
}

std::optional<Ending> ending_named(std::string_view name) {
  const auto* found = std::ranges::find(ending_names, name);
  if (found == ending_names.end()) return std::nullopt;
  return static_cast<Ending>(found - ending_names.begin());
}

std::size_t failed_checks(const Record& record) {
  const auto& measured = record.judgement.measurements;
  if (const auto count = measured.find(failed_verdicts); count != measured.end())
    return static_cast<std::size_t>(count->second);
  return std::ranges::count(record.judgement.findings, Verdict::fail, &Finding::verdict);
}

std::vector<std::size_t> related_trials(const CampaignResults& results, const Record& record) {
  std::vector<bool> related(results.trials.size());
  for (const Record& earlier : results.records) {
    if (earlier.number > record.number || earlier.rule != record.rule) continue;
    for (const TrialRange& range : earlier.related_changes)
      for (std::size_t trial = range.first; trial <= range.last; ++trial) related.at(trial).flip();
  }
  std::vector<std::size_t> positions;
  for (std::size_t trial = 0; trial < related.size(); ++trial)
    if (related[trial]) positions.push_back(trial);
  return positions;
}

}  // namespace notspot
