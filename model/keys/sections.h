// The parts of a scenario. Each has its table of keys in a file of its own.
#pragma once

#include <vector>

#include "model/scenario.h"
#include "model/yaml.h"

namespace notspot {

Criterion read_criterion(const YamlEntry& entry);
GeneratorSettings read_generator(const YamlEntry& entry);
LinkKind read_link_kind(const YamlEntry& entry);
std::vector<Device> read_devices(const YamlEntry& entry);
// Those of a scenario that names none.
std::vector<Device> default_devices();
Process read_process(const YamlEntry& entry, const std::vector<Device>& devices);
AppSettings read_app(const YamlEntry& entry, const std::vector<Device>& devices);
void read_expect(const YamlEntry& entry, Expectations& expect);
void read_only_checks(const YamlEntry& entry, Expectations& expect);
Vary read_vary(const YamlEntry& entry, const Scenario& scenario);
std::vector<RuleSpec> read_rules(const YamlEntry& entry);

}  // namespace notspot
