#include "model/process.h"

#include "base/lists.h"
#include "base/text/text.h"

namespace notspot {
namespace {

std::string arrow_of(const Process& process, const Transition& transition) {
  return process.steps[transition.from].name + " -> " + process.steps[transition.to].name;
}

}  // namespace

std::string transition_name(const Process& process, TransitionId transition) {
  const Transition& named = process.transitions[transition];
  return named.id.empty() ? arrow_of(process, named) : named.id;
}

std::string describe_transition(const Process& process, TransitionId transition) {
  const Transition& described = process.transitions[transition];
  return arrow_of(process, described) + (described.id.empty() ? "" : " (" + described.id + ")");
}

std::vector<std::string> step_names(const Process& process, const std::vector<StepId>& steps) {
  return mapped(steps, [&](StepId step) { return process.steps[step].name; });
}

std::vector<std::string> part_names(const Process& process, const std::vector<StepId>& steps,
                                    const std::vector<TransitionId>& transitions) {
  std::vector<std::string> names = step_names(process, steps);
  for (const TransitionId id : transitions) names.push_back(describe_transition(process, id));
  return names;
}

std::string doubt_about_paths(const Process& process) {
  if (process.unmodelled.empty()) return {};
  return "some paths may be impossible, since the model leaves out " +
         joined(process.unmodelled, "; and ");
}

}  // namespace notspot
