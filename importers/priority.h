// In nested states, the innermost transition that an event triggers is the one that is taken.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "importers/diagram.h"

namespace notspot {

// The events of a label in UML's form, "lost, closed [guard] / action". Timers are none, since
// each state has its own.
struct Trigger {
  std::vector<std::string> events;
  bool guarded = false;
};
Trigger trigger_in(std::string_view label);

class EventPriority {
 public:
  // `diagram` must outlive this.
  explicit EventPriority(const Diagram& diagram);

  // Of `steps`, which lie within the edge's source, those at which no state further in always
  // takes the edge's events first.
  std::vector<NodeId> open_to(const DiagramEdge& edge, std::vector<NodeId> steps) const;

 private:
  bool handles(NodeId state, const std::string& event) const;

  const Diagram& diagram_;
  std::vector<std::set<std::string>> handled_;  // By NodeId.
};

}  // namespace notspot
