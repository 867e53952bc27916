// The keys about real programs, for the tables of devices, steps, `vary` and the scenario.
#pragma once

#include <vector>

#include "base/yaml/yaml.h"
#include "model/keys/shapes.h"
#include "model/scenario.h"

namespace notspot {

std::vector<Program> read_programs(const YamlEntry& entry);
std::vector<Program> read_collectors(const YamlEntry& entry);
std::vector<std::string> read_hostnames(const YamlEntry& entry);
void read_env(const YamlEntry& entry, Environment& environment);
void read_pass_env(const YamlEntry& entry, Environment& environment);

// A program, named after its command.
Program read_command(const YamlEntry& entry);
// Throws unless RE2 accepts it.
std::string read_expression(const YamlEntry& entry);
std::vector<EventPattern> read_patterns(const YamlEntry& entry);

// The step's command, which the key in `entry` is about.
Program& command_of(Step& step, const YamlEntry& entry);
std::vector<SentLine> read_sends(const YamlEntry& entry, const Device& device);
// A bare program's name means first that of the device `near`.
std::vector<Restart> read_restarts(const YamlEntry& entry, const std::vector<Device>& devices,
                                   DeviceId near);
Restart read_restart(const YamlEntry& entry, const std::vector<Device>& devices,
                     std::optional<DeviceId> near);

std::vector<Located<std::string>> read_files(const YamlEntry& entry);

// Refuses what is wrong only in the whole, such as a pattern's `source` that names no device.
void check_programs(const Scenario& scenario);

// As read_list, but a lone map is a list of one too.
std::vector<YamlEntry> read_one_or_more(const YamlEntry& entry);

namespace shapes {
extern const ValueShape program, collector, pattern, send, restart;
}  // namespace shapes

}  // namespace notspot
