// The one way in which the controller runs trials.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>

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
  EventSink aside;  // If set, it takes what is noted beside the history: `packet-noted`.
};

// What a second run with the same seed has in common with the first.
enum class Repeats {
  history,  // Every byte.
  path,     // The record's path and the verdict, but not the times.
  outages,  // Only when the links changed.
};

// All that the rest of notspot needs to know of how trials are run.
struct ExecutorTraits {
  Repeats repeats = Repeats::history;
  // Otherwise each run starts from what the last one left. See in_turn.h.
  bool may_run_ahead = true;
  bool can_be_shrunk = true;
  bool quick = false;          // Trials take so little time that shrinking is worth doing unasked.
  bool on_wall_clock = false;  // A run mostly waits, for as long as its trial lasts.
  bool isolated = true;        // Otherwise two campaigns at once would disturb each other.
  bool stated = true;          // Otherwise the executor is older than traits. See traits_for.

  bool repeatable() const { return repeats == Repeats::history; }
};

struct Record;
struct Zones;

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

  virtual ExecutorTraits traits() const {
    return {.may_run_ahead = !keeps_state(), .stated = false};
  }

  // Adds to its scenario what only the executor can find out, such as the test cases of a suite.
  virtual void complete(Scenario& /*scenario*/) const {}

  // Where it may not run ahead: called before runs begin or go on, to start from nothing. `results`
  // is for what belongs to no one run.
  virtual void start_afresh(const std::filesystem::path& /*results*/, Seed /*campaign*/) {}

  // All of a record that the run's history decides. By default the checks judge it. A long
  // history comes as the events of a ThinnedHistory.
  virtual Record observe_run(const History& history, const Expectations& expect) const;

  // Deprecated: override `traits` and `observe_run`, whose defaults follow this.
  virtual bool keeps_state() const { return false; }
};

// Its traits. One that states none is taken to run any real programs on the wall clock.
ExecutorTraits traits_for(const Executor& executor, const Scenario& scenario);

// The arguments outlive the executor. Throws InputError where the scenario cannot be run.
using ExecutorFactory = std::function<std::unique_ptr<Executor>(const Scenario&, const Zones&)>;

}  // namespace notspot
