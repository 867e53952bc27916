// The checks, each in the file of its name. docs/checks.md gives their exact meanings.
#pragma once

#include "history/index.h"
#include "history/judgement.h"

namespace notspot::checks {

Finding offline_notice(const HistoryIndex& index, const Expectations& expect);
Finding cache_holds(const HistoryIndex& index, const Expectations& expect);
Finding peers_told(const HistoryIndex& index, const Expectations& expect);
Finding atomic_transactions(const HistoryIndex& index, const Expectations& expect);
Finding online_notice(const HistoryIndex& index, const Expectations& expect);
Finding cache_delivered(const HistoryIndex& index, const Expectations& expect);
Finding consistent_data(const HistoryIndex& index, const Expectations& expect);
Finding ordered_transactions(const HistoryIndex& index, const Expectations& expect);
Finding smooth_return(const HistoryIndex& index, const Expectations& expect);

}  // namespace notspot::checks
