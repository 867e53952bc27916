// The graph of a scenario as it is written. It can be read while the scenario is still incomplete.
#pragma once

#include <string>
#include <vector>

#include "base/yaml/yaml.h"

namespace notspot::editor {

// What tells one transition from all others.
struct Arrow {
  std::string from;
  std::string to;
  std::string id;
  auto operator<=>(const Arrow&) const = default;
};

// Empty where there is no such key.
std::string text_under(const YamlNode& map, std::string_view key);
const YamlNode& node_under(const YamlNode& map, std::string_view key);

// A lone scalar is a list of one.
std::vector<const YamlNode*> items_of(const YamlNode& list);

// Those of one item of `transitions`: a map has one, and a chain one for each "->".
std::vector<Arrow> arrows_of(const YamlNode& item);

// Those that `process` names, or else the steps with no way out.
std::vector<std::string> ends_of(const YamlNode& process);

// Whether the transitions lead from the one step to the other, or they are the same.
bool leads_to(const YamlNode& process, const std::string& from, const std::string& to);

}  // namespace notspot::editor
