// An ns3::Application that a device runs in place of the built-in software.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "base/diagnostic.h"

namespace notspot {

struct Scenario;

// Only the emulator can tell whether these names mean anything.
struct ApplicationSpec {
  Located<std::string> type;  // The name of its ns3::TypeId.
  std::vector<std::pair<std::string, Located<std::string>>> attributes;
};

bool has_applications(const Scenario& scenario);

}  // namespace notspot
