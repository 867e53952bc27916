// Refreshes a scenario's figures from field data, and leaves the rest of its text as it is.
#pragma once

#include <string>
#include <vector>

#include "importers/learn/learn.h"
#include "model/scenario.h"

namespace notspot {

struct ScenarioUpdate {
  std::string text;
  std::vector<std::string> added_steps;
  std::vector<std::string> added_transitions;
  // What the logs never show is kept.
  std::vector<std::string> unseen_steps;
  std::vector<std::string> unseen_transitions;
};

// Those whose own outage is above that of the step that they lead to.
NamedTransitions raised_transitions(const Process& process);

ScenarioUpdate update_scenario(const Scenario& scenario, const LearnedModel& model,
                               std::vector<Diagnostic>& warnings);

}  // namespace notspot
