// Lines with a head at either end, at both, or at neither.
#pragma once

#include <utility>

#include "importers/diagram.h"

namespace notspot {

// Adds the edge in each direction in which it has a head. With none, it runs as it was drawn.
inline void add_arrow(Diagram& diagram, DiagramEdge edge, bool head_at_source,
                      bool head_at_target) {
  if (!head_at_source && !head_at_target)
    edge.caveats.emplace_back("has no arrowhead, so it runs in the direction that it was drawn in");
  if (head_at_target || !head_at_source) diagram.add(edge);
  if (!head_at_source || (head_at_target && edge.from == edge.to)) return;
  std::swap(edge.from, edge.to);
  diagram.add(std::move(edge));
}

}  // namespace notspot
