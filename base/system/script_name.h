// Which word of a command is the program, where an interpreter runs it.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace notspot {

// "sensor.py", of "python3 -u sensor.py". `command` is not empty.
std::optional<std::string> script_of(const std::vector<std::string>& command);

}  // namespace notspot
