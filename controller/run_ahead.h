// Keeps the workers busy with the next pick and those likely to follow it.
#pragma once

#include <deque>
#include <map>
#include <optional>

#include "controller/planner.h"
#include "controller/reruns.h"
#include "controller/workers/worker.h"
#include "results/run_store.h"

namespace notspot {

struct FinishedRun {
  Record observed;
  RunFiles files;
};

class RunAhead {
 public:
  RunAhead(const CampaignResults& results, Planner& planner, Executor& executor, RunStore& writer,
           std::size_t jobs);

  // Gives up the run, if it has finished.
  std::optional<FinishedRun> take(const RunKey& key);

  // Starts what there is room for, `next` first, and waits a moment for any run to finish.
  void work_towards(const RunKey& next);

 private:
  void renew_forecast(const RunKey& next);
  void start(const RunKey& key);
  void cancel_least_likely();

  const CampaignResults& results_;
  Planner& planner_;
  Executor& executor_;
  RunStore& writer_;
  std::size_t jobs_;
  Reruns reruns_{jobs_};
  std::chrono::steady_clock::time_point next_start_;
  std::deque<RunKey> forecast_;
  std::size_t taken_since_forecast_ = 0;
  std::map<RunKey, Worker> running_;
  std::map<RunKey, FinishedRun>
      finished_;  // Kept even if the forecast was wrong: its turn may come.
};

}  // namespace notspot
