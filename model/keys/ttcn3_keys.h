// The key `ttcn3`.
#pragma once

#include "base/yaml/yaml.h"
#include "model/keys/shapes.h"
#include "model/scenario.h"

namespace notspot {

// Comes after the scenario's `devices` and `files`, and adds the suite's own files to those.
void read_ttcn3(Scenario& scenario, const YamlEntry& entry);

// Refuses the keys that only a process gives a meaning.
void check_keys_beside_ttcn3(const YamlNode& root);

namespace shapes {
extern const ValueShape ttcn3;
}  // namespace shapes

}  // namespace notspot
