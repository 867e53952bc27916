#pragma once

#include <string>

namespace notspot {

// Of the ns-3 that this process has loaded, such as "3.37". Empty if it has none.
std::string loaded_ns3_version();

}  // namespace notspot
