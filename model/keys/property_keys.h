// The keys `properties` and `log-events`.
#pragma once

#include "base/yaml/yaml.h"
#include "model/keys/shapes.h"
#include "model/scenario.h"

namespace notspot {

void read_properties(Scenario& scenario, const YamlEntry& entry);
void read_logged_events(Scenario& scenario, const YamlEntry& entry);
// Once it is known which properties are off: adds the events that the others ask for, and lets them
// name fleets.
void complete_properties(Scenario& scenario);

namespace shapes {
extern const ValueShape property, logged_event;
}  // namespace shapes

}  // namespace notspot
