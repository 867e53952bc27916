#include "importers/priority.h"

#include <re2/re2.h>

#include <algorithm>

#include "base/text/text.h"

namespace notspot {

Trigger trigger_in(std::string_view label) {
  // The slash of "I/O error" begins no action.
  static const RE2 action{R"((?:\s/|/\s|/[^\s]*[(=]).*|/[^\s]*$)"};
  static const RE2 guard{R"(\[\s*(.*?)\s*\].*)"};
  static const RE2 listed{R"(\s*((?:[^,(]|\([^)]*\)?)+),?)"};
  static const RE2 timer{R"((?i)(?:after|at|every|when)\b.*)"};
  std::string text{label}, condition;
  Trigger trigger;
  if (RE2::PartialMatch(text, guard, &condition)) RE2::Replace(&text, guard, "");
  // With an 'else', one of the state's transitions is always taken.
  trigger.guarded = !condition.empty() && condition != "else";
  RE2::Replace(&text, action, "");
  re2::StringPiece rest{text};
  for (std::string event; RE2::Consume(&rest, listed, &event);)
    if (!trimmed(event).empty() && !RE2::FullMatch(event, timer))
      trigger.events.emplace_back(trimmed(event));
  return trigger;
}

EventPriority::EventPriority(const Diagram& diagram) : diagram_{diagram} {
  for (const DiagramNode& node : diagram.nodes)
    handled_.emplace_back(node.handled_events.begin(), node.handled_events.end());
  for (const DiagramEdge& edge : diagram.edges) {
    if (!edge.interrupts || !edge.events.empty() || !diagram.nodes[edge.from].parent) continue;
    if (const Trigger trigger = trigger_in(edge.label); !trigger.guarded)
      handled_[edge.from].insert(trigger.events.begin(), trigger.events.end());
  }
}

bool EventPriority::handles(NodeId state, const std::string& event) const {
  const std::set<std::string>& handled = handled_[state];
  if (handled.empty()) return false;
  if (handled.contains("*") || handled.contains(event) || handled.contains(event + ".*"))
    return true;
  for (std::size_t dot = event.find('.'); dot < 200; dot = event.find('.', dot + 1))
    if (handled.contains(event.substr(0, dot) + ".*")) return true;
  return false;
}

std::vector<NodeId> EventPriority::open_to(const DiagramEdge& edge,
                                           std::vector<NodeId> steps) const {
  if (!edge.interrupts || steps == std::vector{edge.from}) return steps;
  const std::vector<std::string> events =
      edge.events.empty() ? trigger_in(edge.label).events : edge.events;
  std::erase_if(steps, [&](NodeId step) {
    return !events.empty() && std::ranges::all_of(events, [&](const std::string& event) {
      for (NodeId state = step; state != edge.from; state = *diagram_.nodes[state].parent)
        if (handles(state, event)) return true;
      return false;
    });
  });
  return steps;
}

}  // namespace notspot
