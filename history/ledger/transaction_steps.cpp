#include <algorithm>
#include <map>

#include "history/event_form.h"
#include "history/ledger/ledger.h"

namespace notspot::ledger {
namespace {

// The transactions of one name: one, unless the software may have counted afresh after a restart.
struct SameName {
  std::vector<std::size_t> transactions;
  std::map<std::int64_t, std::size_t> copies;  // By step.
};

// The k-th copy of a step goes to the k-th transaction of its name, which is the kindest matching.
void sort_steps(DeviceLog& device, const HistoryIndex& index, std::span<const EventId> steps) {
  const bool restarted = device.stops.begun_by(index.end) > 0;
  std::map<std::pair<std::string_view, std::size_t>, SameName> by_name;
  for (const EventId id : steps) {
    const Event& event = index.events[id];
    const std::string_view name = identifier(event, "txn");
    const auto size = static_cast<std::size_t>(counting_field(event, "of").value_or(1));
    const TransactionStep step{counting_field(event, "n").value_or(1), {event.t, id}};
    auto& [namesakes, copies] = by_name[{name, restarted ? size : 0}];
    std::size_t& earlier = copies[step.n];
    if (earlier == namesakes.size()) {
      if (earlier > 0 && (step.n > 1 || device.stops.begun_by(event.t) < earlier)) {
        device.transactions[namesakes.back()].repeats.push_back(step);
        continue;
      }
      namesakes.push_back(device.transactions.size());
      device.transactions.push_back({.name = name,
                                     .doubt = earlier > 0 ? Doubt::namesake : Doubt::none,
                                     .count = event.stands_for});
    }
    Transaction& transaction = device.transactions[namesakes[earlier++]];
    transaction.size = std::max(transaction.size, size);
    transaction.steps.push_back(step);
    if (event.device == device.name && !device.collected &&
        is_cut_off(device, Duration::min(), event.t))
      transaction.doubt = Doubt::own_word;
  }
}

// The remaining steps are lost once the link has been up for long enough since the latest one.
std::optional<Stall> find_stall(const HistoryIndex& index, const DeviceLog& device,
                                const Transaction& transaction) {
  const std::vector<TransactionStep>& steps = transaction.steps;
  for (std::size_t done = 1; done <= steps.size() && done < transaction.size; ++done) {
    const auto deadline = device.way().delivery_deadline(steps[done - 1].effect.t);
    if (!deadline || *deadline > index.end) break;
    if (done == steps.size() || steps[done].effect.t > *deadline) return Stall{done, *deadline};
  }
  return std::nullopt;
}

bool is_overdue(const HistoryIndex& index, const Expectations& expect, const DeviceLog& device,
                const Transaction& transaction) {
  const std::vector<TransactionStep>& steps = transaction.steps;
  // A history does not say when a transaction was begun. One that first takes effect while the
  // cache may still be draining may come from the outage.
  const Outage* outage = device.link.latest_outage(index.end);
  if (outage && outage->lasts_past(steps.front().effect.t - expect.cache_delivered_within))
    return true;
  // The software sets the pace of its steps, but one that a later step has passed was sent.
  const bool skipped = std::ranges::max(steps, {}, &TransactionStep::n).n > std::ssize(steps);
  return index.end - steps.back().effect.t >
         (skipped ? usual_delay(expect) : expect.cache_delivered_within / 2);
}

}  // namespace

void enter_transactions(DeviceLog& device, const HistoryIndex& index, const Expectations& expect,
                        std::span<const EventId> steps) {
  sort_steps(device, index, steps);
  for (Transaction& transaction : device.transactions) {
    transaction.stall = find_stall(index, device, transaction);
    if (transaction.stall)
      transaction.standing = Standing::lost;
    else if (transaction.doubt != Doubt::none || (device.collected && !transaction.complete()))
      transaction.standing = Standing::undecidable;
    else if (transaction.complete())
      transaction.standing = Standing::delivered;
    else if (is_overdue(index, expect, device, transaction))
      transaction.standing = Standing::overdue;
  }
}

}  // namespace notspot::ledger
