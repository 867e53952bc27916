// Holds the trips that were seen against the guards of a scenario.
#pragma once

#include "importers/learn/trips.h"
#include "model/process.h"

namespace notspot {

// Adds a warning for each transition that trips took while its guard was false. Trips that begin
// elsewhere than at the start are passed over, since their variables are unknown.
void warn_of_broken_guards(const Process& process, FieldData& data);

}  // namespace notspot
