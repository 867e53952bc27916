// The process under test: a directed graph of steps.
#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/text/units.h"
#include "model/guards/expression.h"
#include "model/program.h"

namespace notspot {

struct Route;

// Indices into Process::steps, Process::transitions and Scenario::devices, in file order.
using StepId = std::size_t;
using TransitionId = std::size_t;
using DeviceId = std::size_t;

struct Step {
  std::string name;
  DeviceId device = 0;
  Duration duration = std::chrono::seconds{30};
  std::optional<Position> at;  // Reached by the step's end.
  double outage = 0;           // Its own, else its device's, else 0.
  Location where;
  StepActions actions;
  std::optional<Position> layout;             // Its place in a drawing, with y downwards.
  std::shared_ptr<Route> route;               // It ends at `at`.
  std::shared_ptr<const guards::Action> set;  // Runs as it is entered.
  bool states_outage = false;                 // Whether `outage` is its own.
};

struct Transition {
  StepId from = 0;
  StepId to = 0;
  std::string id;     // Tells parallel transitions apart; may be empty.
  double outage = 0;  // Its own, else the smaller of its steps'.
  Location where;
  std::string label;  // Only for people to read, such as a diagram's guard.
  std::shared_ptr<const guards::Guard> when;
  std::shared_ptr<const guards::Action> set;
};

struct Process {
  std::vector<Step> steps;
  std::vector<Transition> transitions;
  StepId start = 0;
  std::vector<StepId> ends;  // Ascending.
  std::vector<guards::Variable> variables;
  // What the graph leaves out of the real process, so that some of its paths may be impossible.
  std::vector<std::string> unmodelled;
};

// A walk through a process: transitions[i] leads from steps[i] to steps[i + 1].
struct Path {
  std::vector<StepId> steps;
  std::vector<TransitionId> transitions;
  bool operator==(const Path&) const = default;
};

// Its id, or "from -> to". No two transitions between the same steps have the same name.
std::string transition_name(const Process& process, TransitionId transition);
// "from -> to", with " (id)" where it has one.
std::string describe_transition(const Process& process, TransitionId transition);
std::vector<std::string> step_names(const Process& process, const std::vector<StepId>& steps);
// Those of the steps, then the descriptions of the transitions.
std::vector<std::string> part_names(const Process& process, const std::vector<StepId>& steps,
                                    const std::vector<TransitionId>& transitions);

// That some paths may be impossible, and why. Empty where nothing is `unmodelled`.
std::string doubt_about_paths(const Process& process);

}  // namespace notspot
