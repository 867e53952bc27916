// What the two checks of transactions share.
#pragma once

#include <string>

#include "history/checks/tally.h"

namespace notspot::checks {

// "transaction 7 of truck".
std::string the_transaction(const DeviceLog& device, const Transaction& transaction);

// Spans the transaction from its first step until `to`, and cites its first and latest steps.
Problem problem_with(const DeviceLog& device, const Transaction& transaction, Duration to,
                     std::string message);

// For a transaction that is neither delivered nor lost: undecided, unless it is on its way.
void judge_unfinished(Tally& tally, const HistoryIndex& index, const Expectations& expect,
                      const DeviceLog& device, const Transaction& transaction);

}  // namespace notspot::checks
