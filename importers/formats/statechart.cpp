#include "importers/formats/statechart.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/lists.h"

namespace notspot {
namespace {

class ChartTranslator {
 public:
  using Kind = ChartState::Kind;

  explicit ChartTranslator(Statechart chart)
      : chart_{std::move(chart)}, within_(chart_.size()), nodes_(chart_.size()) {
    for (StateId id = 1; id < chart_.size(); ++id)
      if (chart_[id].kind != Kind::history) within_[*chart_[id].node.parent].push_back(id);
  }

  Diagram translate() {
    const ChartState& machine = chart_[0];
    if (within_[0].empty()) throw InputError{machine.node.where, "the machine has no states"};
    diagram_.name = machine.node.label;
    for (StateId id = 0; id < chart_.size(); ++id) add_node(id);
    for (const StateId first : first_steps(0, 0)) node(first).is_start = true;
    for (StateId id = 0; id < chart_.size(); ++id) {
      std::set<std::vector<std::string>> settled;
      if (!nodes_[id]) continue;
      for (const ChartTransition& transition : chart_[id].transitions)
        add_edges(id, transition, settled);
    }
    return std::move(diagram_);
  }

 private:
  DiagramNode& node(StateId id) { return diagram_.nodes[*nodes_[id]]; }

  void add_node(StateId id) {
    const ChartState& state = chart_[id];
    DiagramNode added = state.node;
    if (state.kind == Kind::parallel && within_[id].size() > 1)
      added.caveats.emplace_back("has parallel regions; a path follows one");
    const bool says_nothing =
        state.transitions.empty() && added.caveats.empty() && !added.settings.outage;
    if (state.kind == Kind::history || (id == 0 && says_nothing)) return;
    if (id == 0 && added.label.empty()) added.label = "machine";
    added.is_end = state.kind == Kind::final && added.parent == 0;
    if (added.is_end) added.handled_events.emplace_back("*");
    if (added.parent) added.parent = nodes_[*added.parent];
    nodes_[id] = diagram_.add(std::move(added));
  }

  // The innermost states that entering one leads to.
  const std::vector<StateId>& first_steps(StateId id, std::size_t depth) {
    if (const auto known = first_steps_.find(id); known != first_steps_.end()) return known->second;
    const ChartState& state = chart_[id];
    if (depth > 2 * deepest_nesting)
      throw InputError{state.node.where, "the initial states lead round in a circle"};
    std::vector<StateId> entered = state.kind == Kind::parallel ? within_[id] : state.initial;
    if (entered.empty() && state.kind == Kind::history) entered = {*state.node.parent};
    if (entered.empty() && !within_[id].empty()) entered = {within_[id].front()};
    // A state may begin with its own history, which at first is that of its first state.
    if (const StateId around = state.node.parent.value_or(0);
        state.kind == Kind::history && state.initial.empty() && !within_[around].empty() &&
        chart_[around].initial == std::vector{id})
      entered = {within_[around].front()};
    std::vector<StateId> steps;
    if (entered.empty()) steps.push_back(id);
    for (const StateId next : entered) {
      const std::vector<StateId>& inner = first_steps(next, depth + 1);
      diagram_.count_copy(inner.size() * sizeof(StateId), state.node.where);
      steps.insert(steps.end(), inner.begin(), inner.end());
    }
    sort_uniquely(steps);
    return first_steps_[id] = std::move(steps);
  }

  void gather_finals(StateId id, std::vector<StateId>& finals) const {
    for (const StateId inner : within_[id]) {
      if (chart_[id].kind == Kind::parallel)
        gather_finals(inner, finals);
      else if (chart_[inner].kind == Kind::final)
        finals.push_back(inner);
    }
  }

  bool is_within(StateId inner, StateId outer) const {
    for (std::optional<StateId> id = inner; id; id = chart_[*id].node.parent)
      if (*id == outer) return true;
    return false;
  }

  // `settled` has the events for which an earlier transition of the state has no guard.
  void add_edges(StateId from, const ChartTransition& transition,
                 std::set<std::vector<std::string>>& settled) {
    DiagramEdge edge = transition.edge;
    const std::string name = edge.label.empty() ? "without an event" : "for '" + edge.label + "'";
    const auto leave_out = [&](const std::string& why) {
      diagram_.warn(edge.where, fmt::format("the transition of '{}' {} was left out: {}",
                                            node(from).label, name, why));
    };
    if (settled.contains(edge.events)) return leave_out("an earlier one is always taken");
    const bool certain = edge.guard.empty();
    if (certain) settled.insert(edge.events);

    std::vector<StateId> sources{from};
    const bool completes = transition.completed && is_within(*transition.completed, from);
    if (completes) {
      sources.clear();
      gather_finals(*transition.completed, sources);
      if (sources.empty()) return leave_out("that state has no final state");
    }
    // A state that is left at once meets no event.
    const bool at_once =
        !transition.targets.empty() &&
        (completes ? chart_[*transition.completed].kind != Kind::parallel : edge.events.empty());
    for (const StateId source : sources) {
      std::vector<std::string>& handled = node(source).handled_events;
      if (certain) handled.insert(handled.end(), edge.events.begin(), edge.events.end());
      if (certain && at_once) handled.emplace_back("*");
    }
    if (transition.targets.empty() && !edge.action.empty())
      leave_out(fmt::format("it changes no state, and its action '{}' is not run", edge.action));
    if (edge.events.empty()) edge.events = {"no event"};
    edge.interrupts = true;

    std::vector<StateId> targets;
    for (const StateId target : transition.targets) {
      const std::vector<StateId>& steps = first_steps(target, 0);
      check_edge_count(targets.size() + steps.size(), edge.where);
      targets.insert(targets.end(), steps.begin(), steps.end());
      if (chart_[target].kind == Kind::history)
        edge.caveats = {"uses a history state; a path keeps no history, and starts afresh"};
    }
    sort_uniquely(targets);
    for (const StateId source : sources) {
      for (const StateId target : targets) {
        edge.from = *nodes_[source];
        edge.to = *nodes_[target];
        diagram_.count_copy(edge.guard.size() + edge.action.size() + 32 * edge.events.size(),
                            edge.where);
        diagram_.add(edge);
      }
    }
  }

  Statechart chart_;
  std::vector<std::vector<StateId>> within_;  // Without histories.
  std::vector<std::optional<NodeId>> nodes_;
  std::map<StateId, std::vector<StateId>> first_steps_;
  Diagram diagram_;
};

}  // namespace

StateId add_state(Statechart& chart, ChartState state) {
  std::size_t depth = 0;
  for (auto above = state.node.parent; above; above = chart[*above].node.parent)
    check_nesting(++depth, state.node.where);
  if (chart.size() > most_diagram_nodes) {
    throw InputError{state.node.where,
                     fmt::format("the diagram is over the limit of {} steps", most_diagram_nodes)};
  }
  if (state.node.parent && chart[*state.node.parent].kind == ChartState::Kind::history)
    throw InputError{state.node.where, "a history state cannot hold another state"};
  chart.push_back(std::move(state));
  return chart.size() - 1;
}

Diagram diagram_of(Statechart chart) { return ChartTranslator{std::move(chart)}.translate(); }

}  // namespace notspot
