// Turns nested nodes and shared states into a plain graph.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "importers/diagram.h"

namespace notspot {

struct FlatEdge {
  NodeId from = 0;
  NodeId to = 0;
  std::string name;
  std::string label;
  std::optional<double> outage;
  std::string when;
  std::string set;
};

struct FlatGraph {
  std::vector<NodeId> steps;  // Ascending.
  std::vector<FlatEdge> edges;
  // By NodeId:
  std::vector<NodeId> merged_into;  // Itself, but for later copies of a shared state.
  std::vector<std::optional<NodeId>> sub_process;  // The innermost one around it.
};

// The diagram gains warnings, and its steps inherit the outages of their sub-processes.
FlatGraph flatten(Diagram& diagram);

}  // namespace notspot
