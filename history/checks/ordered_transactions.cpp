#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.h"
#include "history/checks/checks.h"
#include "history/checks/transactions.h"
#include "history/checks/wording.h"

namespace notspot::checks {
namespace {

void judge_order_and_time(Tally& tally, const HistoryIndex& index, const Expectations& expect,
                          const DeviceLog& device, const Transaction& transaction) {
  const std::vector<TransactionStep>& steps = transaction.steps;
  const auto overtaken = std::ranges::is_sorted_until(steps, {}, &TransactionStep::n);
  if (overtaken != steps.end()) {
    const TransactionStep& early = *std::prev(overtaken);
    tally.fail({std::string{device.name},
                early.effect.t,
                overtaken->effect.t,
                fmt::format("step {} of {} took effect at {}, before step {}", early.n,
                            the_transaction(device, transaction), format_clock(early.effect.t),
                            overtaken->n),
                {early.effect.event, overtaken->effect.event}});
    return;
  }
  const Duration from = steps.front().effect.t;
  const Duration to = transaction.complete() ? steps.back().effect.t : index.end;
  const Duration taken = device.way().connected_time(from, to);
  if (taken > expect.ordered_transactions_within)
    tally.fail(problem_with(device, transaction, to,
                            fmt::format("{} {} {} of connected time, {}; the limit is {}",
                                        the_transaction(device, transaction),
                                        transaction.complete() ? "took" : "was unfinished after",
                                        format_duration(taken), during(from, to),
                                        format_duration(expect.ordered_transactions_within))));
  else if (transaction.complete() && transaction.doubt == Doubt::none)
    tally.pass(transaction.count);
  else if (transaction.standing != Standing::lost || !transaction.complete())
    judge_unfinished(tally, index, expect, device, transaction);
}

void judge_replay(Tally& tally, const DeviceLog& device, const Outage& outage) {
  const auto readings = device.readings_made_in(outage);
  Readings overtakers;
  Readings pending;
  Readings unsure;
  std::size_t stored = 0;
  Moment last_stored;
  EventId first_overtaken = 0;
  for (const Reading& reading : readings) {
    // While a link fades or leaks, the device may connect, and fresh readings may overtake cached
    // ones.
    if (reading.made.t < outage.total_from()) continue;
    if (reading.doubt != Doubt::none) {
      unsure.push_back(&reading);
      continue;
    }
    if (reading.fate == Fate::pending) pending.push_back(&reading);
    if (!reading.stored) continue;
    if (stored++ == 0 || reading.stored->event > last_stored.event) {
      last_stored = *reading.stored;
      continue;
    }
    if (overtakers.empty()) first_overtaken = last_stored.event;
    overtakers.push_back(&reading);
  }

  if (!overtakers.empty()) {
    Problem problem = problem_with(
        overtakers, fmt::format("{} delivered {} in {} ahead of older ones", device.name,
                                readings_made(overtakers), the_outage(outage)));
    problem.evidence.push_back(first_overtaken);
    tally.fail(problem_in(device, &outage, problem));
  } else if (!unsure.empty() && stored + pending.size() + unsure.size() > 1) {
    tally.undecided(problem_in(
        device, &outage, doubt_about(device, unsure, " in " + the_outage(outage) + " in order")));
  } else if (!pending.empty() && stored + pending.size() > 1) {
    const std::string message =
        fmt::format("{} had yet to deliver {} in {} when the run ended, so their order is unknown",
                    device.name, readings_made(pending), the_outage(outage));
    tally.undecided(problem_in(device, &outage, problem_with(pending, message)));
  } else if (stored > 1) {
    tally.pass();
  }
}

}  // namespace

Finding ordered_transactions(const HistoryIndex& index, const Expectations& expect) {
  Tally tally;
  for (const auto& [name, device] : index.devices)
    for (const Transaction& transaction : device.transactions)
      if (!device.collected) judge_order_and_time(tally, index, expect, device, transaction);
  const std::size_t transactions = tally.passed();
  for (const auto& [name, device] : index.devices)
    for (const Outage& outage : device.link.outages())
      if (!device.collected && !outage.leaks) judge_replay(tally, device, outage);
  const std::size_t replays = tally.passed() - transactions;

  if (tally.empty() && index.any_collected()) return tally.conclude({}, std::string{untimed});
  std::vector<std::string> passed;
  if (transactions > 0)
    passed.push_back(counted(transactions, "transaction") + " finished in order and in time");
  if (replays > 0)
    passed.push_back("the readings of " + counted(replays, "outage") + " arrived in order");
  return tally.conclude(joined(passed, ", and "),
                        "no transaction finished, and no outage had two readings stored");
}

}  // namespace notspot::checks
