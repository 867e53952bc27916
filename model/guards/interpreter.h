// What the variables do along a path.
#pragma once

#include <optional>
#include <string>

#include "model/process.h"

namespace notspot::guards {

bool has_guards(const Process& process);

// Throws InputError where a text grows past its limit, as do the functions below.
void run_action(const Action& action, const std::vector<Variable>& variables, Values& values);

// As they are once the start has been entered.
Values first_values(const Process& process);
bool allows(const Transition& transition, const Values& values);
// Runs its `set`, and then that of the step that it enters.
void take(const Process& process, const Transition& transition, Values& values);

struct BrokenGuard {
  std::size_t position = 0;  // In Path::transitions.
  std::string reason;        // "a -> b needs 'n < 3', but n = 3"
};

// The first on a path that begins at the start.
std::optional<BrokenGuard> find_broken_guard(const Process& process, const Path& path);
// For a transition that `values` do not allow.
std::string explain_refusal(const Process& process, TransitionId transition, const Values& values);

}  // namespace notspot::guards
