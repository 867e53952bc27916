#include "controller/run_ahead.h"

#include <algorithm>

#include "base/lists.h"

namespace notspot {
namespace {

// Deep enough that one long trial does not leave the other workers idle.
constexpr std::size_t forecast_per_job = 8;

}  // namespace

RunAhead::RunAhead(const CampaignResults& results, Planner& planner, Executor& executor,
                   RunStore& writer, std::size_t jobs)
    : results_{results}, planner_{planner}, executor_{executor}, writer_{writer}, jobs_{jobs} {}

std::optional<FinishedRun> RunAhead::take(const RunKey& key) {
  auto run = finished_.extract(key);
  if (!run) return std::nullopt;
  if (!forecast_.empty() && forecast_.front() == key)
    forecast_.pop_front();
  else
    forecast_.clear();
  ++taken_since_forecast_;
  return std::move(run.mapped());
}

void RunAhead::work_towards(const RunKey& next) {
  renew_forecast(next);
  if (!running_.contains(next) && running_.size() == jobs_ && !reruns_.is_rerun(next))
    cancel_least_likely();
  for (const RunKey& key : forecast_) {
    if (running_.contains(key) || finished_.contains(key)) continue;
    if (!reruns_.has_room_for(key) || std::chrono::steady_clock::now() < next_start_) break;
    start(key);
  }

  Worker::wait_for_any(mapped(running_, [](const auto& entry) { return &entry.second; }));

  for (auto entry = running_.begin(); entry != running_.end();) {
    auto& [key, worker] = *entry;
    std::optional<Record> observed = worker.collect();
    if (observed && reruns_.finished(key, observed->judgement.rerun))
      finished_.emplace(key, FinishedRun{std::move(*observed), worker.files()});
    else if (observed)
      worker.files().remove();
    entry = observed ? running_.erase(entry) : std::next(entry);
  }
}

// Only when it was wrong or is half used, so that on average a pick costs a few choices.
void RunAhead::renew_forecast(const RunKey& next) {
  if (jobs_ == 1) {
    forecast_ = {next};
    return;
  }
  const std::size_t depth = jobs_ * forecast_per_job;
  if (!forecast_.empty() && forecast_.front() == next && taken_since_forecast_ < depth / 2) return;
  const std::vector<RunKey> keys = planner_.forecast(depth);
  forecast_.assign(keys.begin(), keys.end());
  taken_since_forecast_ = 0;
}

void RunAhead::start(const RunKey& key) {
  const Trial& trial = planner_.trial(key);
  running_.try_emplace(key, executor_, scenario_of(results_, trial).expect, trial,
                       trial_seed(results_.seed, trial, key.repeat), writer_.pending_files(),
                       reruns_.attempt_at(key));
  reruns_.started(key);
  next_start_ = std::chrono::steady_clock::now() + executor_.crowding().between_starts;
}

void RunAhead::cancel_least_likely() {
  const auto last = std::ranges::max_element(running_, {}, [&](const auto& entry) {
    return std::ranges::find(forecast_, entry.first) - forecast_.begin();
  });
  reruns_.cancelled(last->first);
  running_.erase(last);
}

}  // namespace notspot
