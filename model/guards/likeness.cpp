#include "model/guards/likeness.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <set>

#include "base/lists.h"
#include "base/text/text.h"

namespace notspot::guards {
namespace {

std::vector<std::size_t> reads_of(const Expression& expression) {
  std::vector<std::size_t> variables;
  list_reads(expression, variables);
  return variables;
}

// How each variable is changed and looked at, in the whole process.
class Uses {
 public:
  struct Use {
    bool assigned = false;
    bool rises = false;
    bool falls = false;
    bool otherwise = false;  // Its exact value may matter, however large.
    double lowest_constant = 0;
    double highest_constant = 0;
  };

  explicit Uses(const Process& process)
      : uses_(process.variables.size()), initial_{mapped(process.variables, &Variable::initial)} {
    std::vector<const Assignment*> assignments;
    const auto gather = [&](const std::shared_ptr<const Action>& action) {
      if (!action) return;
      for (const Assignment& assignment : action->assignments) assignments.push_back(&assignment);
    };
    for (const Step& step : process.steps) gather(step.set);
    for (const Transition& transition : process.transitions) gather(transition.set);
    for (const Assignment* assignment : assignments) uses_[assignment->variable].assigned = true;
    for (const Assignment* assignment : assignments) note_change(*assignment);
    for (const Transition& transition : process.transitions)
      if (transition.when) note_test(transition.when->test);
  }

  const Use& of(std::size_t variable) const { return uses_[variable]; }

 private:
  using Kind = Expression::Kind;

  // A variable that nothing assigns is a constant too.
  std::optional<double> constant_in(const Expression& expression) const {
    for (const std::size_t variable : reads_of(expression))
      if (uses_[variable].assigned) return std::nullopt;
    const Value value = evaluate(expression, initial_);
    if (std::holds_alternative<std::string>(value) || !(std::abs(number_of(value)) < 1e15))
      return std::nullopt;
    return number_of(value);
  }

  void note_change(const Assignment& assignment) {
    const Expression& value = assignment.value;
    if (value.kind == Kind::add || value.kind == Kind::subtract) {
      for (std::size_t own = 0; own < (value.kind == Kind::add ? 2U : 1U); ++own) {
        const Expression& operand = value.operands[own];
        const std::optional<double> amount = constant_in(value.operands[1 - own]);
        if (operand.kind != Kind::variable || operand.variable != assignment.variable || !amount)
          continue;
        const double change = value.kind == Kind::add ? *amount : -*amount;
        uses_[operand.variable].rises |= change > 0;
        uses_[operand.variable].falls |= change < 0;
        return;
      }
    }
    note_value(value);
  }

  // Where only its truth counts, a variable is compared with zero.
  void note_test(const Expression& test) {
    if (test.kind == Kind::logical_and || test.kind == Kind::logical_or)
      for (const Expression& operand : test.operands) note_test(operand);
    else if (test.kind != Kind::variable)
      note_value(test);
  }

  void note_value(const Expression& value) {
    if (value.kind == Kind::variable) uses_[value.variable].otherwise = true;
    if (value.kind == Kind::logical_not) return note_test(value.operands.front());
    const bool compares = value.kind == Kind::equal || value.kind == Kind::identical ||
                          value.kind == Kind::less || value.kind == Kind::less_or_equal;
    for (std::size_t own = 0; own < value.operands.size(); ++own) {
      const Expression& operand = value.operands[own];
      const std::optional<double> other = compares && operand.kind == Kind::variable
                                              ? constant_in(value.operands[1 - own])
                                              : std::nullopt;
      if (!other) {
        note_value(operand);
        continue;
      }
      Use& use = uses_[operand.variable];
      use.lowest_constant = std::min(use.lowest_constant, *other);
      use.highest_constant = std::max(use.highest_constant, *other);
    }
  }

  std::vector<Use> uses_;
  Values initial_;
};

}  // namespace

Likeness::Likeness(const Process& process)
    : process_{process}, matter_at_(process.steps.size()), ranges_(process.variables.size()) {
  find_what_matters();
  find_ranges();
}

// Backwards from each guard, until an assignment replaces the variable by those that it reads.
void Likeness::find_what_matters() {
  const auto undo = [](const std::shared_ptr<const Action>& action, VariableSet& matter) {
    for (std::size_t i = action ? action->assignments.size() : 0; i-- > 0;) {
      const Assignment& assignment = action->assignments[i];
      if (!matter[assignment.variable]) continue;
      matter.reset(assignment.variable);
      for (const std::size_t variable : reads_of(assignment.value)) matter.set(variable);
    }
  };
  std::vector<std::vector<const Transition*>> ways_in(process_.steps.size());
  std::set<StepId> waiting;
  for (const Transition& transition : process_.transitions) {
    ways_in[transition.to].push_back(&transition);
    if (!transition.when) continue;
    for (const std::size_t variable : reads_of(transition.when->test))
      matter_at_[transition.from].set(variable);
    waiting.insert(transition.from);
  }
  while (!waiting.empty()) {
    const StepId step = waiting.extract(std::prev(waiting.end())).value();
    for (const Transition* transition : ways_in[step]) {
      VariableSet matter = matter_at_[step];
      undo(process_.steps[step].set, matter);
      undo(transition->set, matter);
      if ((matter & ~matter_at_[transition->from]).none()) continue;
      matter_at_[transition->from] |= matter;
      waiting.insert(transition->from);
    }
  }
}

void Likeness::find_ranges() {
  const Uses uses{process_};
  for (std::size_t variable = 0; variable < ranges_.size(); ++variable) {
    const Uses::Use& use = uses.of(variable);
    if (use.otherwise || use.rises == use.falls) continue;
    if (use.rises) ranges_[variable].most = std::floor(use.highest_constant) + 1;
    if (use.falls) ranges_[variable].least = std::ceil(use.lowest_constant) - 1;
  }
}

void Likeness::simplify(StepId step, Values& values) {
  for (std::size_t variable = 0; variable < values.size(); ++variable) {
    if (!matter_at_[step][variable]) {
      values[variable] = process_.variables[variable].initial;
      continue;
    }
    Range& range = ranges_[variable];
    double* number = std::get_if<double>(&values[variable]);
    if (!number || std::isnan(*number) || (*number >= range.least && *number <= range.most))
      continue;
    *number = std::clamp(*number, range.least, range.most);
    range.was_left = true;
  }
}

std::vector<std::string> Likeness::notes() const {
  VariableSet matter;
  for (const VariableSet& some : matter_at_) matter |= some;
  std::vector<std::string> notes;
  std::vector<std::string> idle;
  for (std::size_t variable = 0; variable < ranges_.size(); ++variable) {
    const std::string name = "'" + process_.variables[variable].name + "'";
    const Range& range = ranges_[variable];
    if (!matter[variable]) idle.push_back(name);
    if (!range.was_left) continue;
    const bool rises = std::isfinite(range.most);
    notes.push_back(fmt::format(
        "The counter {} may be unbounded, but no guard tells its values from {} {} apart.", name,
        rises ? range.most : range.least, rises ? "up" : "down"));
  }
  if (!idle.empty()) notes.push_back("No guard depends on " + abridged(idle, 10) + ".");
  return notes;
}

}  // namespace notspot::guards
