// One variation as text, for whatever stores it, sends it or makes it from a user's words.
#pragma once

#include <string>
#include <vector>

#include "base/yaml/yaml.h"
#include "model/scenario.h"

namespace notspot {

// A value of `vary` that is well written, but that this scenario cannot act out.
class InapplicableValue : public InputError {
  using InputError::InputError;
};

// The keys of `vary`.
std::vector<std::string> vary_key_names();

// The `vary` that gives just this one: "{outage: [5s], drop: [reset]}".
std::string variation_yaml(const Variation& variation);
// Throws InputError.
Variation read_variation(const std::string& yaml, const Scenario& scenario);

// What one item of a key's list stands for, each with every other key at its default. Throws
// InputError, which may be an InapplicableValue.
std::vector<Variation> read_vary_item(const YamlEntry& item, const Scenario& scenario);

}  // namespace notspot
