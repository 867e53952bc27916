#include "history/checks/transactions.h"

#include <fmt/core.h>

#include "history/checks/wording.h"

namespace notspot::checks {

std::string the_transaction(const DeviceLog& device, const Transaction& transaction) {
  return fmt::format("transaction {} of {}", transaction.name, device.name);
}

Problem problem_with(const DeviceLog& device, const Transaction& transaction, Duration to,
                     std::string message) {
  const Moment first = transaction.steps.front().effect;
  return {std::string{device.name},
          first.t,
          to,
          std::move(message),
          {first.event, transaction.steps.back().effect.event}};
}

void judge_unfinished(Tally& tally, const HistoryIndex& index, const Expectations& expect,
                      const DeviceLog& device, const Transaction& transaction) {
  if (device.collected) {
    return tally.undecided(problem_with(
        device, transaction, index.end,
        fmt::format("{} had {} of its {} steps when it was collected, and may have been under way",
                    the_transaction(device, transaction), transaction.steps.size(),
                    transaction.size)));
  }
  // A history does not say when a transaction was begun. One that first takes effect while the
  // cache may still be draining may come from the outage.
  const Duration first = transaction.steps.front().effect.t;
  const Outage* outage = device.link.latest_outage(index.end);
  if (!outage || !outage->lasts_past(first - expect.cache_delivered_within)) return;
  const std::string message =
      fmt::format("{} had made {} of its {} steps when the run ended, too soon after {}",
                  the_transaction(device, transaction), transaction.steps.size(), transaction.size,
                  the_outage(*outage));
  tally.undecided(
      problem_in(device, outage, problem_with(device, transaction, index.end, message)));
}

}  // namespace notspot::checks
