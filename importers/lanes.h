// Lanes, and the devices that they become.
#pragma once

#include <string>
#include <vector>

#include "importers/flatten.h"
#include "importers/sketch.h"

namespace notspot {

// Applies "PATTERN=P" to the steps, sub-processes and lanes that it matches. `names` is by NodeId.
// Throws InputError where it matches nothing.
void assign_outage(Diagram& diagram, const FlatGraph& flat, const std::vector<std::string>& names,
                   const std::string& assignment);

// Whether a device of that name is usually wired, as a cloud is.
bool names_back_end(const std::string& name);

// Gives each step the device of the innermost lane around it.
void assign_devices(Sketch& sketch, const Diagram& diagram, const FlatGraph& flat);

}  // namespace notspot
