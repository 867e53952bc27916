// The values of `variables`, `when` and `set`.
#pragma once

#include <memory>
#include <vector>

#include "base/yaml/yaml.h"
#include "model/process.h"

namespace notspot {

std::vector<guards::Variable> read_variables(const YamlEntry& entry);
std::shared_ptr<const guards::Guard> read_guard(const YamlEntry& entry, const Process& process);
std::shared_ptr<const guards::Action> read_action(const YamlEntry& entry, const Process& process);

}  // namespace notspot
