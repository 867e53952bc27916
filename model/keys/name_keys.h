// The keys about names: where programs look them up, and the steps that change where they lead.
#pragma once

#include <vector>

#include "base/yaml/yaml.h"
#include "model/keys/shapes.h"
#include "model/scenario.h"

namespace notspot {

NameSettings read_names(const YamlEntry& entry, const Scenario& scenario);
std::vector<MovedName> read_moves(const YamlEntry& entry, const std::vector<Device>& devices);
std::vector<Retirement> read_retirements(const YamlEntry& entry,
                                         const std::vector<Device>& devices);

namespace shapes {
extern const ValueShape names, move, retirement;
}  // namespace shapes

}  // namespace notspot
