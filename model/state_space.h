// The process with its variables unfolded: a plain graph, whose walks are the paths that obey every
// guard. Without guards, each step is one state.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/process.h"

namespace notspot {

using StateId = std::size_t;

// Holds only the states on some walk from the start to an end, so it may be empty.
struct StateSpace {
  struct Move {
    StateId from = 0;
    StateId to = 0;
    TransitionId transition = 0;
  };

  std::vector<StepId> steps;  // By state.
  std::vector<Move> moves;    // Those from one state are in the order of their transitions.
  StateId start = 0;
  std::vector<StateId> ends;  // Ascending.
  std::vector<bool> reached;  // By step: the start leads to it, whether or not an end follows.

  bool guarded = false;
  // Where the states are too many to list: the variable that is most to blame, and the number of
  // steps up to which every path is here nonetheless.
  std::string bound_reached_on;
  std::size_t whole_up_to = 0;
  std::vector<std::string> notes;  // Sentences on the variables.

  bool is_whole() const { return bound_reached_on.empty(); }
  // For each state, the positions of the moves that have it at that side.
  std::vector<std::vector<std::size_t>> moves_by(StateId Move::*side) const;
};

// Throws InputError where a text grows past its limit.
StateSpace unfold(const Process& process);
StateSpace unfold_without_guards(const Process& process);

// With one state for each step, and one move for each transition, that `space` has.
StateSpace fold(const StateSpace& space);

}  // namespace notspot
