// Scenarios with traces and routes, for tests.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "model/scenario_reader.h"

namespace notspot::testing {

// Read as "test.yaml", with these files beside it.
inline Scenario scenario_with(const std::string& yaml, std::map<std::string, std::string> files,
                              const std::vector<std::string>& overrides = {}) {
  return parse_scenario({"test.yaml", yaml, overrides, std::move(files)});
}

// A Mahimahi trace with a chance every `each` ms of these spans, both ends included.
inline std::string mahimahi_of(const std::vector<std::pair<int, int>>& spans, int each) {
  std::string text;
  for (const auto& [first, last] : spans)
    for (int ms = first; ms <= last; ms += each) text += std::to_string(ms) + "\n";
  return text;
}

}  // namespace notspot::testing
