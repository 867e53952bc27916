// The environment variables that programs get. They inherit almost none of ours.
#pragma once

#include <map>
#include <string>

#include "model/scenario.h"

namespace notspot {

using Variables = std::map<std::string, std::string>;

// Every `pass-env` of the scenario, with its value. Throws InputError for one that is not set.
Variables passed_variables(const Scenario& scenario);

// Those, and the others of our own that variables_for looks at.
Variables inherited_variables(const Scenario& scenario);

// The defaults, then the device's own, then the program's.
Variables variables_for(const Device& device, const Program& program);

}  // namespace notspot
