// Decides which runs are run again before they are logged, and how many may run side by side.
#pragma once

#include <map>

#include "controller/executor.h"
#include "controller/planner.h"

namespace notspot {

// Only runs against the wall clock ever ask to be run again.
class Reruns {
 public:
  explicit Reruns(std::size_t jobs) : jobs_{jobs}, room_{jobs} {}

  bool is_rerun(const RunKey& key) const { return attempt_at(key).number > 1; }
  RunAttempt attempt_at(const RunKey& key) const;

  // Whether it may join those that are running.
  bool has_room_for(const RunKey& key) const;

  void started(const RunKey& key);
  void cancelled(const RunKey& key) { running_.erase(key); }
  // Returns whether the result stands.
  bool finished(const RunKey& key, Rerun wanted);

 private:
  struct Retry {
    RunAttempt attempt;
    std::size_t room = 0;  // The most runs at once, itself among them.
    int lagged_alone = 0;
  };

  std::size_t room_of(const RunKey& key) const;

  std::size_t jobs_;
  std::size_t room_;  // Halved by lag, and regained run by run.
  std::map<RunKey, std::size_t>
      running_;  // Each with the most that have run at once since it began.
  std::map<RunKey, Retry> retries_;
};

}  // namespace notspot
