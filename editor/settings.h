// The scenario's keys as the page's forms read and write them.
#pragma once

#include <string>
#include <vector>

#include "base/yaml/yaml_edit.h"
#include "editor/draft.h"

namespace notspot::editor {

// The JSON Schema that the tables of keys give, as text, which keeps the order of the keys.
std::string keys_schema(const std::vector<std::string>& fault_names);

// These give the types of editor/page/protocol.ts. Steps and transitions are left to the drawing.
Json settings_json(const YamlNode& root);
// With the path of the key that it is about.
Json placed_problem_json(const Diagnostic& problem, const Draft& draft, const std::string& file);

// Returns false unless it is a `KeyEdit`. Throws InputError.
bool apply_key_edit(YamlEditor& yaml, const Json& edit);

// Before a device is added, or the steps on the default ones would move to it.
void write_out_default_devices(YamlEditor& yaml);

}  // namespace notspot::editor
