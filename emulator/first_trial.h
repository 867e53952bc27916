// Makes a process cheap to fork trials from.
#pragma once

#include "history/event.h"

namespace notspot {

// Plays one tiny trial, the first time that it is called, and returns its history. ns-3's symbols
// are then bound and its tables built once, instead of in every worker. It is the same trial
// whatever will follow, so that no history depends on which scenario came first.
History play_first_trial();

}  // namespace notspot
