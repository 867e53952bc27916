// The one way in which the controller runs trials.
#pragma once

#include <filesystem>

#include "history/event.h"
#include "model/random.h"
#include "model/trial.h"

namespace notspot {

struct Execution {
  const Trial& trial;
  Seed seed = 0;
  // An empty folder for captures and logs. What is left in it is kept beside the history.
  std::filesystem::path folder;
};

class Executor {
 public:
  virtual ~Executor() = default;

  // Called in a worker process. If it throws, aborts or hangs, the trial's verdict is `error`.
  virtual void execute(const Execution& execution, const EventSink& sink) = 0;

  // The wall time after which a trial counts as hung.
  virtual Duration time_limit(const Trial& trial) const = 0;
};

}  // namespace notspot
