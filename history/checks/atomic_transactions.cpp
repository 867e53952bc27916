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

// The remaining steps are lost once the link has been up for long enough since the latest one.
std::optional<Problem> find_lost_steps(const HistoryIndex& index, const DeviceLog& device,
                                       const Transaction& transaction) {
  const std::vector<TransactionStep>& steps = transaction.steps;
  for (std::size_t done = 1; done <= steps.size() && done < transaction.size; ++done) {
    const Duration latest = steps[done - 1].effect.t;
    const auto deadline = device.link.delivery_deadline(latest);
    if (!deadline || *deadline > index.end) break;
    if (done < steps.size() && steps[done].effect.t <= *deadline) continue;
    std::string message =
        fmt::format("{} was left part done: {} of its {} steps took effect {}, and no more by {}",
                    the_transaction(device, transaction), done, transaction.size,
                    during(steps.front().effect.t, latest), format_clock(*deadline));
    if (transaction.complete())
      message += "; the rest did arrive, but late, by " + format_clock(steps.back().effect.t);
    return problem_with(device, transaction, *deadline, message);
  }
  return std::nullopt;
}

}  // namespace

Finding atomic_transactions(const HistoryIndex& index, const Expectations& expect) {
  Tally tally;
  for (const auto& [name, device] : index.devices) {
    for (const Transaction& transaction : device.transactions) {
      if (const auto lost = find_lost_steps(index, device, transaction))
        tally.fail(*lost);
      else if (const auto repeat = find_repeat(device, transaction))
        tally.fail(*repeat);
      else if (transaction.complete())
        tally.pass();
      else
        judge_unfinished(tally, index, expect, device, transaction);
    }
  }
  return tally.conclude(counted(tally.passed(), "transaction") + " took effect whole and once",
                        "no transaction finished or was due to");
}

}  // namespace notspot::checks
