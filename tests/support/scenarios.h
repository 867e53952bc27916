// Short ways to write scenarios and paths in tests.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "model/scenario.h"

namespace notspot::testing {

// Read as the file "test.yaml".
Scenario scenario_from(const std::string& yaml, const std::vector<std::string>& overrides = {});

// The YAML for a sketch such as "S->A*, A*->E". It starts at its first step, a star marks an outage
// of 0.9, and "=>" is a transition with that outage.
std::string sketch(const std::string& transitions);

StepId step_named(const Process& process, const std::string& name);

// From "S A E", taking the first transition between each two steps.
Path path_of(const Process& process, const std::string& steps);

// The whole message of the InputError that `action` throws, or "no error".
std::string error_from(const std::function<void()>& action);

}  // namespace notspot::testing
