// A study's `scatter`: defects placed over a model by seed.
#pragma once

#include <functional>
#include <vector>

#include "base/yaml/yaml.h"
#include "model/keys/shapes.h"
#include "model/zones.h"
#include "results/batch/study.h"

namespace notspot {

// Both throw InputError.
Scatter read_scatter(const YamlEntry& entry);
void check_scatter(const Scatter& scatter, const Scenario& scenario,
                   const std::function<void(const Scenario&)>& check_faults);

// Each at another place of its kind, for as long as the model has one. They depend only on the
// zones and the seed, so that every criterion meets the same.
std::vector<PlacedFault> scatter_defects(const Scatter& scatter, const Process& process,
                                         const Zones& zones, Seed seed);

namespace shapes {
extern const ValueShape scatter;
}  // namespace shapes

}  // namespace notspot
