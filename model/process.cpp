#include "model/process.h"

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
  std::vector<std::string> names;
  names.reserve(steps.size());
  for (const StepId step : steps) names.push_back(process.steps[step].name);
  return names;
}

}  // namespace notspot
