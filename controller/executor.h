// The one way in which the controller runs trials.
#pragma once

#include <filesystem>

#include "base/random.h"
#include "history/event.h"
#include "model/trial.h"

namespace notspot {

// A run is tried again, before it is logged, where its judgement asks for that.
struct RunAttempt {
  int number = 1;
  bool exact = false;  // With nothing that trades accuracy for speed.
};

// How runs share a machine.
struct Crowding {
  std::size_t runs_per_core = 1;  // Unless the user says otherwise.
  Duration between_starts{};
};

struct Execution {
  const Trial& trial;
  Seed seed = 0;
  // An empty folder for captures and logs. What is left in it is kept beside the history.
  std::filesystem::path folder;
  RunAttempt attempt;
};

class Executor {
 public:
  virtual ~Executor() = default;

  // Called once before a campaign's first run, to keep in its folder what replays will need.
  virtual void prepare(const std::filesystem::path& /*results*/) {}

  // Called before each worker is forked, to do once what every worker would otherwise repeat.
  virtual void warm_up() {}

  // Called in a worker process. If it throws, aborts or hangs, the trial's verdict is `error`.
  virtual void execute(const Execution& execution, const EventSink& sink) = 0;

  // The wall time after which a trial counts as hung.
  virtual Duration time_limit(const Trial& trial) const = 0;

  // The wall time that a trial usually takes with a core to itself. Zero where it is not known.
  virtual Duration expected_time(const Trial& /*trial*/) const { return {}; }

  virtual Crowding crowding() const { return {}; }

  // Whether each run starts from what the last one left. See in_turn.h.
  virtual bool keeps_state() const { return false; }
};

}  // namespace notspot
