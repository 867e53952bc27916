#include <fmt/core.h>

#include "history/checks/audience.h"
#include "history/checks/checks.h"

namespace notspot::checks {

Finding online_notice(const HistoryIndex& index, const Expectations& expect) {
  const bool named = expect.named.contains(Check::online_notice);
  Tally tally;
  for (const auto& [name, device] : index.devices)
    if (named || !device.told_user.empty())
      judge_return_notices(tally, index, device, user_of(device), expect.online_notice_within,
                           expect.offline_notice_within);

  const std::string limit = format_duration(expect.online_notice_within);
  return tally.conclude(
      fmt::format("the user was told of {} within {}", counted(tally.passed(), "return"), limit),
      tells_users(index) ? "no link came back for " + limit + " with its user told offline"
                         : "the software logs no told-user events");
}

}  // namespace notspot::checks
