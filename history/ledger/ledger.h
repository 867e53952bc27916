// Gives each reading, command, change of a setting and transaction exactly one Standing. The checks
// only add these up, so whatever is neither shown to have arrived nor excused cannot pass.
#pragma once

#include <span>

#include "history/index.h"

namespace notspot::ledger {

// Two programs' lines may be stamped this far out of order.
inline constexpr Duration stamping_error = std::chrono::seconds{5};

// What is younger than this at the end of a run is still on its way.
Duration usual_delay(const Expectations& expect);

// When both the sender's link and the device's have been up for long enough since `sent`. It may
// lie past the run's end, and is Duration::max() where a link stays down.
Duration arrival_deadline(const HistoryIndex& index, const Expectations& expect,
                          const DeviceLog& device, const Event& sent);

// Of something that was made at `made`, and is not there when the run ends.
Standing standing_if_missing(const HistoryIndex& index, const Expectations& expect,
                             const DeviceLog& device, Duration made, Duration deadline);

// Whether the device can have had no answer, at `t`, to what it sent at `sent` or later.
bool is_cut_off(const DeviceLog& device, Duration sent, Duration t);

// Each needs the links and stops of every device.
void enter_readings(DeviceLog& device, const HistoryIndex& index, const Expectations& expect,
                    std::span<const EventId> stored);
void enter_commands(DeviceLog& device, const HistoryIndex& index, const Expectations& expect);
void enter_settings(DeviceLog& device, const HistoryIndex& index, const Expectations& expect);
void enter_transactions(DeviceLog& device, const HistoryIndex& index, const Expectations& expect,
                        std::span<const EventId> steps);

}  // namespace notspot::ledger
