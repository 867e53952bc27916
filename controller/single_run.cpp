#include "controller/single_run.h"

#include "controller/in_turn.h"
#include "controller/reruns.h"
#include "controller/workers/interruption.h"
#include "controller/workers/worker.h"

namespace notspot {

Record run_single(Executor& executor, const Expectations& expect, const Trial& trial, Seed seed,
                  const RunFiles& files, RunAttempt attempt) {
  if (!executor.traits().may_run_ahead) {
    std::optional<Record> observed = run_in_turn(executor, trial, seed, files, expect);
    return observed ? std::move(*observed) : throw Interrupted{};
  }
  const Interruption interruption;
  for (Reruns reruns{1};; files.remove()) {
    reruns.started({});
    Worker worker{executor, expect, trial, seed, files, attempt};
    std::optional<Record> observed;
    while (!observed) {
      if (interruption.requested()) throw Interrupted{};
      Worker::wait_for_any({&worker});
      observed = worker.collect();
    }
    if (reruns.finished({}, observed->judgement.rerun)) return std::move(*observed);
    attempt = {attempt.number + 1, attempt.exact || reruns.attempt_at({}).exact};
  }
}

}  // namespace notspot
