// Speeds up programs' clocks with libfaketime, and finds the programs on which that cannot work.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "emulator/programs/environment.h"
#include "emulator/programs/sandbox/process_table.h"

namespace notspot {

// Throws std::runtime_error where libfaketime is not installed.
void add_fast_clock(Variables& variables, double speed);

// Such as "is statically linked". For a script, this is about its interpreter.
std::optional<std::string> why_clock_is_ignored(const std::filesystem::path& executable);

// Catches what a wrapper starts, which no look at the scenario can.
class ClockInspector {
 public:
  // Such as "'agent' is written in Go". Call it every so often.
  std::optional<std::string> inspect(const ProcessTable& processes);

 private:
  std::set<int> suspects_;
};

}  // namespace notspot
