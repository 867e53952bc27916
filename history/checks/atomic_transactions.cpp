#include <fmt/core.h>

#include <algorithm>

#include "history/checks/checks.h"
#include "history/checks/transactions.h"
#include "history/checks/wording.h"

namespace notspot::checks {
namespace {

std::optional<Problem> find_repeat(const DeviceLog& device, const Transaction& transaction) {
  if (transaction.repeats.empty()) return std::nullopt;
  const TransactionStep& again = transaction.repeats.front();
  const Moment first = std::ranges::find(transaction.steps, again.n, &TransactionStep::n)->effect;
  return Problem{std::string{device.name},
                 first.t,
                 again.effect.t,
                 fmt::format("step {} of {} took effect twice, at {} and at {}", again.n,
                             the_transaction(device, transaction), format_clock(first.t),
                             format_clock(again.effect.t)),
                 {first.event, again.effect.event}};
}

Problem lost_steps(const DeviceLog& device, const Transaction& transaction, const Stall& stall) {
  const std::vector<TransactionStep>& steps = transaction.steps;
  std::string message =
      fmt::format("{} was left part done: {} of its {} steps took effect {}, and no more by {}",
                  the_transaction(device, transaction), stall.steps_done, transaction.size,
                  during(steps.front().effect.t, steps[stall.steps_done - 1].effect.t),
                  format_clock(stall.deadline));
  if (transaction.complete())
    message += "; the rest did arrive, but late, by " + format_clock(steps.back().effect.t);
  if (transaction.doubt == Doubt::namesake)
    message += "; or else steps of an earlier one of that name took effect twice";
  return problem_with(device, transaction, stall.deadline, message);
}

}  // namespace

Finding atomic_transactions(const HistoryIndex& index, const Expectations& expect) {
  Tally tally;
  for (const auto& [name, device] : index.devices) {
    for (const Transaction& transaction : device.transactions) {
      if (transaction.stall)
        tally.fail(lost_steps(device, transaction, *transaction.stall));
      else if (const auto repeat = find_repeat(device, transaction))
        tally.fail(*repeat);
      else if (transaction.standing == Standing::delivered)
        tally.pass(transaction.count);
      else
        judge_unfinished(tally, index, expect, device, transaction);
    }
  }
  return tally.conclude(counted(tally.passed(), "transaction") + " took effect whole and once",
                        "no transaction finished or was due to");
}

}  // namespace notspot::checks
