// Waits for a program to be ready for the next.
#pragma once

#include <chrono>
#include <string>

#include "emulator/programs/job.h"

namespace notspot {

using WallClock = std::chrono::steady_clock;

class ReadinessWatch {
 public:
  // A program with no `ready` counts as ready once it has been idle for `settle`: it has by then
  // connected and subscribed, if it does so at all.
  explicit ReadinessWatch(Duration settle) : settle_{settle} {}

  bool ready(const Job& job, const ProcessTable& processes);
  bool overdue(const Job& job) const;

 private:
  Duration settle_;
  WallClock::time_point began_ = WallClock::now();
  WallClock::time_point looked_ = began_;
  WallClock::duration idle_{};
};

bool is_declared(const Readiness& ready);
// What is waited for: "listen on port 1883".
std::string describe(const Readiness& ready);

}  // namespace notspot
