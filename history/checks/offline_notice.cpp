#include <fmt/core.h>

#include "history/checks/audience.h"
#include "history/checks/checks.h"

namespace notspot::checks {

Finding offline_notice(const HistoryIndex& index, const Expectations& expect) {
  const bool named = expect.named.contains(Check::offline_notice);
  Tally tally;
  for (const auto& [name, device] : index.devices)
    if (named || !device.told_user.empty())
      judge_outage_notices(tally, index, device, user_of(device), expect.offline_notice_within);

  const std::string limit = format_duration(expect.offline_notice_within);
  return tally.conclude(
      fmt::format("the user was told of {} within {}", counted(tally.passed(), "outage"), limit),
      named || tells_users(index) ? "no device with a user was offline for over " + limit
                                  : "the software logs no told-user events");
}

}  // namespace notspot::checks
