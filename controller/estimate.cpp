#include "controller/estimate.h"

#include <algorithm>
#include <queue>
#include <vector>

namespace notspot {

Estimate estimate_campaign(const CampaignResults& results, Planner& planner,
                           const Executor& executor, std::size_t lanes) {
  // Foreseeing a pick costs as much as making it, so a long plan is judged by its beginning.
  constexpr std::size_t most_foreseen = 512;
  const std::vector<RunKey> picks = planner.forecast(most_foreseen);
  if (picks.empty()) return {};

  Estimate estimate{.runs = picks.size(), .side_by_side = std::min(lanes, picks.size())};
  std::priority_queue free_at{std::greater<>{}, std::vector<Duration>(estimate.side_by_side)};
  Duration next_start{};
  for (const RunKey& pick : picks) {
    const Duration length = executor.expected_time(planner.trial(pick));
    const Duration start = std::max(next_start, free_at.top());
    free_at.pop();
    free_at.push(start + length);
    next_start = start + executor.crowding().between_starts;
    estimate.longest_run = std::max(estimate.longest_run, length);
    estimate.total = std::max(estimate.total, start + length);
  }
  if (picks.size() < most_foreseen) return estimate;

  // Rules that have not run out by then either take each trial once, or go on to the budget.
  const bool goes_on = std::ranges::any_of(picks, [&](const RunKey& key) {
    return key.repeat > 0 || !planner.trial(key).parent.empty();
  });
  const std::size_t last =
      goes_on ? results.budget : std::min(results.budget, results.trials.size());
  estimate.runs = std::max(last - std::min(last, results.records.size()), picks.size());
  const double share = static_cast<double>(picks.size()) / static_cast<double>(estimate.runs);
  constexpr double ten_years = 3.2e8;
  estimate.total = from_seconds(std::min(to_seconds(estimate.total) / share, ten_years));
  return estimate;
}

}  // namespace notspot
