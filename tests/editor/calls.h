// What the page would send to a workspace.
#pragma once

#include <nlohmann/json.hpp>
#include <string>

#include "editor/workspace.h"

namespace notspot::testing {

using editor::Json;
using editor::Workspace;

inline const std::string tunnel = R"(# A tunnel.
process:
  start: S
  steps: {S: {}, R: {outage: 0.4}, T: {outage: 0.9}, E: {}}
  transitions: [S -> R -> T -> E]
)";

inline Json edits(const Json& one) { return {{"edits", Json::array({one})}}; }

inline Json set_outage(const std::string& step, const std::string& value) {
  return edits({{"kind", "set-step"}, {"step", step}, {"key", "outage"}, {"value", value}});
}

inline const Json by_default{{"criterion", "all-border-pairs"}, {"algorithm", "portfolio"}};
inline const Json gently{{"overwrite", false}};

}  // namespace notspot::testing
