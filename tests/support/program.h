// Runs the built program as a user would.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "base/system/subprocess.h"
#include "tests/support/places.h"

namespace notspot::testing {

inline SubprocessResult run_notspot(std::vector<std::string> arguments,
                                    const std::filesystem::path& folder = {}) {
  arguments.insert(arguments.begin(), notspot_program());
  return run_subprocess(arguments, {.folder = folder});
}

}  // namespace notspot::testing
