// One trial in a process of its own, forked from a parent that runs none of them. So no trial can
// touch another, and whatever goes wrong in it is only that trial's error.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "base/system/descriptor.h"
#include "controller/executor.h"
#include "results/folder_layout.h"
#include "results/record.h"

namespace notspot {

class Worker {
 public:
  // Throws std::system_error where the process cannot be started.
  Worker(Executor& executor, const Expectations& expect, const Trial& trial, Seed seed,
         RunFiles files, RunAttempt attempt = {});
  // Kills the process if it still runs, with any that it started.
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  // Returns when one of them has news, when a signal comes, or after a tenth of a second.
  static void wait_for_any(const std::vector<const Worker*>& workers);

  // Never waits. Gives what was observed of the run, once, when it is over.
  std::optional<Record> collect();

  const RunFiles& files() const { return files_; }

 private:
  bool read_output();
  int stop();
  Record outcome(int status) const;
  Record failure(const std::string& cause) const;

  RunFiles files_;
  Duration time_limit_;
  std::chrono::steady_clock::time_point started_;
  Descriptor output_;
  Descriptor result_;
  std::string last_output_;
  int process_ = 0;
};

}  // namespace notspot
