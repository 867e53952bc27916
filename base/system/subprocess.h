// Runs a tool to its end, with no shell in between.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text/units.h"

namespace notspot {

struct SubprocessOptions {
  std::string input;
  std::filesystem::path folder;  // By default the current one.
  std::optional<Duration> time_limit;
  // Asked every few milliseconds within the time limit. False counts as a time-out.
  std::function<bool()> go_on;
  // Which of our environment variables it does not get, by their names.
  std::function<bool(std::string_view)> hides;
};

struct SubprocessResult {
  int status = 0;  // As a shell gives it: 128 plus the signal that ended it, if one did.
  bool timed_out = false;
  std::string out;
  std::string err;
};

// The executable `name` in `folders`, which are written as in PATH. Empty if it is not there.
std::filesystem::path find_on_path(const std::string& name, const std::string& folders);

// Throws std::system_error where the program cannot be started.
SubprocessResult run_subprocess(const std::vector<std::string>& command,
                                const SubprocessOptions& options = {});

}  // namespace notspot
