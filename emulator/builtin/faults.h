// Defects seen in the field, which `app.faults` switches on in the built-in software. Each changes
// what the software does, never what it logs.
#pragma once

#include <string>
#include <vector>

#include "model/app_settings.h"
#include "model/placed_faults.h"

namespace notspot {

namespace builtin {
struct Behaviour;

// The sound behaviour with the settings' faults in it. It has state, so make one for each device.
Behaviour behaviour_of(const AppSettings& app, const ActingTimes& placed = {});
}  // namespace builtin

std::vector<std::string> fault_names();

// Throws InputError for a name that is no fault's.
void check_fault_names(const AppSettings& app);

}  // namespace notspot
