// Starts the program of a `judge` property.
#pragma once

#include <filesystem>

#include "history/properties/properties.h"

namespace notspot {

// As `judge`, and it starts those programs. So call it only for a run that the user asked for, or
// with a scenario that the user named. `file` holds the history, if it is on disk.
Judgement judge_with_programs(const History& history, const Expectations& expect,
                              const std::filesystem::path& file = {});

}  // namespace notspot
