#pragma once

#include "cli/replaying.h"

namespace notspot {

[[deprecated("use replay_and_present")]] inline ExitStatus replay_testcase(
    const CampaignResults& results, const Record& logged, const std::optional<std::string>& out,
    bool json) {
  return replay_and_present(results, logged, {.out = out, .json = json});
}

}  // namespace notspot
