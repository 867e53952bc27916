// The parts of a scenario. Each has its table of keys in a file of its own.
#pragma once

#include <string>
#include <vector>

#include "base/yaml/yaml.h"
#include "model/keys/shapes.h"
#include "model/scenario.h"

namespace notspot {

Criterion read_criterion(const YamlEntry& entry);
// A list, or names joined by "+" or ",".
Criteria read_criteria(const YamlEntry& entry);
GeneratorSettings read_generator(const YamlEntry& entry);
LinkKind read_link_kind(const YamlEntry& entry);
std::vector<Device> read_devices(const YamlEntry& entry);
// Those of a scenario that names none.
std::vector<Device> default_devices();
Process read_process(const YamlEntry& entry, const std::vector<Device>& devices);
AppSettings read_app(const YamlEntry& entry, const std::vector<Device>& devices);
// Adds those items of `app.faults` that are maps.
void read_placed_faults(const YamlEntry& app, Scenario& scenario);
void read_expect(const YamlEntry& entry, Expectations& expect);
void read_only_checks(const YamlEntry& entry, Expectations& expect);
Vary read_vary(const YamlEntry& entry, const Scenario& scenario);
std::vector<RuleSpec> read_rules(const YamlEntry& entry);
std::vector<ApplicationSpec> read_applications(const YamlEntry& entry);
// Refuses what does not go with `applications`.
void check_applications(const Scenario& scenario, const YamlNode& root);

std::vector<std::string> criterion_names();
std::vector<std::string> algorithm_names();
std::vector<std::string> suite_cost_names();
std::vector<std::string> check_names();
// With those of its properties.
std::vector<std::string> check_names(const Expectations& expect);

namespace shapes {
extern const ValueShape scenario, criterion, algorithm, generator, link_kind, device, process, app,
    expect, check, built_in_check, vary, rule, application;
extern const ValueShape fault, fault_name;
}  // namespace shapes

}  // namespace notspot
