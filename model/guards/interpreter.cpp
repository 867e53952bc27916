#include "model/guards/interpreter.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/lists.h"
#include "base/text/text.h"

namespace notspot::guards {

bool has_guards(const Process& process) {
  return std::ranges::any_of(
      process.transitions, [](const Transition& transition) { return transition.when != nullptr; });
}

void run_action(const Action& action, const std::vector<Variable>& variables, Values& values) {
  constexpr std::size_t longest_text = 65'536;
  for (const auto& [variable, expression] : action.assignments) {
    values[variable] = evaluate(expression, values);
    const auto* text = std::get_if<std::string>(&values[variable]);
    if (!text || text->size() <= longest_text) continue;
    throw InputError{variables[variable].where,
                     fmt::format("bound reached on '{}': its text grows past {} bytes",
                                 variables[variable].name, longest_text),
                     "add a guard that ends its growth"};
  }
}

Values first_values(const Process& process) {
  Values values = mapped(process.variables, &Variable::initial);
  if (const auto& set = process.steps[process.start].set)
    run_action(*set, process.variables, values);
  return values;
}

bool allows(const Transition& transition, const Values& values) {
  return !transition.when || is_true(evaluate(transition.when->test, values));
}

void take(const Process& process, const Transition& transition, Values& values) {
  for (const Action* set : {transition.set.get(), process.steps[transition.to].set.get()})
    if (set) run_action(*set, process.variables, values);
}

std::optional<BrokenGuard> find_broken_guard(const Process& process, const Path& path) {
  if (!has_guards(process)) return std::nullopt;
  Values values = first_values(process);
  for (std::size_t i = 0; i < path.transitions.size(); ++i) {
    const Transition& transition = process.transitions[path.transitions[i]];
    if (!allows(transition, values))
      return BrokenGuard{i, explain_refusal(process, path.transitions[i], values)};
    take(process, transition, values);
  }
  return std::nullopt;
}

std::string explain_refusal(const Process& process, TransitionId transition, const Values& values) {
  const Guard& guard = *process.transitions[transition].when;
  std::vector<std::size_t> read;
  list_reads(guard.test, read);
  sort_uniquely(read);
  const std::vector<std::string> facts = mapped(read, [&](std::size_t variable) {
    return process.variables[variable].name + " = " + to_string(values[variable]);
  });
  return fmt::format("{} needs '{}', {}", describe_transition(process, transition),
                     printable(guard.text),
                     facts.empty() ? "which never holds" : "but " + joined(facts));
}

}  // namespace notspot::guards
