// A machine of nested states, as SCXML and XState describe one.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "importers/diagram.h"

namespace notspot {

// A position in a Statechart.
using StateId = std::size_t;

struct ChartTransition {
  // Its label, guard, action, settings, place and events. It has no events if it needs none.
  DiagramEdge edge;
  std::vector<StateId> targets;      // None where it leaves no state.
  std::optional<StateId> completed;  // The state whose completion is its event.
};

struct ChartState {
  enum class Kind { plain, parallel, final, history };

  DiagramNode node;  // Its id, label, parent, settings, caveats and place.
  Kind kind = Kind::plain;
  std::vector<StateId> initial;  // By default its first state. Of a history, where it first leads.
  std::vector<ChartTransition> transitions;
};

// The machine itself comes first, and each state before those within it.
using Statechart = std::vector<ChartState>;

// Throws InputError past the limits on a diagram.
StateId add_state(Statechart& chart, ChartState state);

// Throws InputError.
Diagram diagram_of(Statechart chart);

}  // namespace notspot
