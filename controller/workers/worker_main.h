// What happens inside a worker process.
#pragma once

#include "controller/executor.h"
#include "model/expectations.h"

namespace notspot {

// Open files that the worker inherits.
struct WorkerChannels {
  int history = -1;
  int output = -1;  // Becomes its standard output and error.
  int result = -1;  // Takes an encoded record.
};

// A worker's exit status where the disk had no room. Its result is then the message.
inline constexpr int worker_out_of_room = 75;

// Call it in a fresh child of `parent`. It runs and judges one trial, and ends the process.
[[noreturn]] void worker_main(Executor& executor, const Execution& execution,
                              const Expectations& expect, const WorkerChannels& channels,
                              int parent);

}  // namespace notspot
