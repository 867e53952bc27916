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
  if (transaction.standing == Standing::on_its_way) return;
  const std::string name = the_transaction(device, transaction);
  const std::string steps =
      fmt::format("{} of its {} steps", transaction.steps.size(), transaction.size);
  const Outage* outage = device.link.latest_outage(index.end);
  if (outage &&
      !outage->lasts_past(transaction.steps.front().effect.t - expect.cache_delivered_within))
    outage = nullptr;
  std::string message;
  if (transaction.doubt == Doubt::namesake)
    message = name +
              " began again after a restart, and is either a new one or the old one taking "
              "effect twice; log names that outlast a restart";
  else if (transaction.doubt != Doubt::none)
    message = fmt::format("{} may have taken effect, but {}", name, reason_for(transaction.doubt));
  else if (device.collected)
    message =
        fmt::format("{} had {} when it was collected, and may have been under way", name, steps);
  else
    message = fmt::format("{} had made {} when the run ended{}{}", name, steps,
                          outage ? ", too soon after " + the_outage(*outage) : "", run_longer);
  tally.undecided(
      problem_in(device, outage, problem_with(device, transaction, index.end, message)));
}

}  // namespace notspot::checks
