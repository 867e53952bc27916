// The readings that both cache checks judge: those made in outages no longer than the cache's span.
#pragma once

#include <functional>
#include <string>

#include "history/checks/tally.h"
#include "history/checks/wording.h"

namespace notspot::checks {

using LossWording = std::function<std::string(const DeviceLog&, const Outage&, const Readings&)>;

// One pass for each reading stored in time, and one problem for each outage with others.
Tally tally_cached_readings(const HistoryIndex& index, const Expectations& expect,
                            const LossWording& describe_loss);

std::string no_cached_readings(const Expectations& expect);

}  // namespace notspot::checks
