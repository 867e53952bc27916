// What the back end sent to a device: the part of consistent-data that faces the other way.
#pragma once

#include "history/checks/tally.h"

namespace notspot::checks {

void judge_commands(Tally& tally, const HistoryIndex& index, const Expectations& expect,
                    const DeviceLog& device);

void judge_settings(Tally& tally, const HistoryIndex& index, const Expectations& expect,
                    const DeviceLog& device);

}  // namespace notspot::checks
