#include "model/scenario_reader.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/system/files.h"
#include "base/text/text.h"
#include "model/field/field_files.h"
#include "model/keys/clock_keys.h"
#include "model/keys/field_keys.h"
#include "model/keys/key_table.h"
#include "model/keys/name_keys.h"
#include "model/keys/program_keys.h"
#include "model/keys/property_keys.h"
#include "model/keys/sections.h"
#include "model/keys/ttcn3_keys.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

const Choices<OutageMode> outage_modes{{"zones", OutageMode::zones},
                                       {"sampled", OutageMode::sampled},
                                       {"both", OutageMode::both},
                                       {"field", OutageMode::field}};

void read_format(Scenario&, const YamlEntry& entry) {
  if (const auto format = read_integer(entry, 1, 1'000'000); format > scenario_format) {
    reject(entry,
           fmt::format("the scenario is in format {}, and this notspot reads up to {}", format,
                       scenario_format),
           "upgrade notspot");
  }
}

const ValueShape format_shape{shapes::whole<1, scenario_format>.describe};

const KeyTable<Scenario> scenario_keys{
    "the scenario",
    {{"notspot", "the format's version", format_shape, read_format},
     {"name", "what reports call it", shapes::text,
      [](Scenario& s, const YamlEntry& e) { s.name = read_name(e); }},
     {"threshold", "the outage probability above which a part is limited", shapes::probability,
      [](Scenario& s, const YamlEntry& e) { s.threshold = read_probability(e); }},
     {"criterion", "what the test cases must cover", shapes::criterion,
      [](Scenario& s, const YamlEntry& e) { set_criteria(s, read_criteria(e)); }},
     {"generator", "how the test cases are made", shapes::generator,
      [](Scenario& s, const YamlEntry& e) { s.generator = read_generator(e); }},
     {"devices", "the subsystems", shapes::named<shapes::device>,
      [](Scenario& s, const YamlEntry& e) { s.devices = read_devices(e); }},
     {"origin", "the place on the earth that is [0, 0]", shapes::geo_point, read_origin},
     {"stations", "the access points, masts and border routers", shapes::named<shapes::station>,
      read_stations},
     {"obstacles", "the walls, rooms and tunnels", shapes::named<shapes::obstacle>, read_obstacles},
     {"radio", "shadowing, fading, rate adaptation and handover", shapes::radio, read_radio},
     {"process", "its start, steps and transitions", shapes::process,
      [](Scenario& s, const YamlEntry& e) { s.process = read_process(e, s.devices); }, true},
     {"outages", "how outage probabilities become link drops", shapes::one_of<outage_modes>,
      [](Scenario& s, const YamlEntry& e) { s.outages = read_choice(e, outage_modes); }},
     {"burst", "the mean length of a sampled outage", shapes::duration,
      [](Scenario& s, const YamlEntry& e) {
        s.burst = read_duration(e, std::chrono::milliseconds{1});
      }},
     {"recover", "how long links stay up after a crossing, and at the end", shapes::duration,
      [](Scenario& s, const YamlEntry& e) { s.recover = read_duration(e); }},
     {"app", "the settings of the built-in software", shapes::app,
      [](Scenario& s, const YamlEntry& e) {
        s.app = read_app(e, s.devices);
        read_placed_faults(e, s);
      }},
     {"files", "what real programs find in their working directory", shapes::list_of<shapes::text>,
      [](Scenario& s, const YamlEntry& e) { s.programs.files = read_files(e); }},
     {"ttcn3", "TTCN-3 modules, in place of a process", shapes::ttcn3, read_ttcn3},
     {"clock", "whether real programs run by the wall clock or in virtual time", shapes::clock,
      [](Scenario& s, const YamlEntry& e) { s.programs.clock = read_clock(e); }},
     {"guest", "the machine in which virtual time runs", shapes::guest,
      [](Scenario& s, const YamlEntry& e) { s.programs.guest = read_guest(e); }},
     {"speed", "how many times faster than the clock real programs run", shapes::number<1, 100>,
      [](Scenario& s, const YamlEntry& e) { s.programs.speed = read_number(e); }},
     {"accept-approximate", "whether a pass at a speed over 1 counts", shapes::on_off,
      [](Scenario& s, const YamlEntry& e) { s.programs.accept_approximate = read_switch(e); }},
     {"max-lag", "how far the network may fall behind real programs", shapes::duration,
      [](Scenario& s, const YamlEntry& e) {
        s.programs.max_lag = read_duration(e, std::chrono::microseconds{1});
      }},
     {"names", "where real programs look names up", shapes::names,
      [](Scenario& s, const YamlEntry& e) { s.programs.names = read_names(e, s); }},
     {"properties", "checks of your own", shapes::named<shapes::property>, read_properties},
     {"log-events", "what the harness logs even if no property asks for it",
      shapes::list_of<shapes::logged_event>, read_logged_events},
     {"expect", "the checks' limits", shapes::expect,
      [](Scenario& s, const YamlEntry& e) { read_expect(e, s.expect); }},
     {"checks", "the only checks to run", shapes::list_of<shapes::check>,
      [](Scenario& s, const YamlEntry& e) { read_only_checks(e, s.expect); }},
     {"vary", "the variations of each test case", shapes::vary,
      [](Scenario& s, const YamlEntry& e) { s.vary = read_vary(e, s); }},
     {"rules", "the rules that pick trials", shapes::list_of<shapes::rule>,
      [](Scenario& s, const YamlEntry& e) { s.rules = read_rules(e); }}}};

// An override makes whatever it names, so a misspelt device would otherwise be a new, idle one.
void refuse_misspelt_devices(const Scenario& scenario) {
  std::vector<bool> used(scenario.devices.size());
  for (const Step& step : scenario.process.steps) used[step.device] = true;
  std::vector<std::string> in_file;
  for (const Device& device : scenario.devices)
    if (device.where.line > 0) in_file.push_back(declared_name(device));
  for (DeviceId id = 0; id < used.size(); ++id) {
    const Device& device = scenario.devices[id];
    if (used[device.fleet ? device.fleet->first : id] || device.where.line > 0 ||
        device.where.file.empty())
      continue;
    if (const std::string& name = declared_name(device); nearest(name, in_file)) {
      throw InputError{device.where, fmt::format("unknown device '{}'", name),
                       suggestion(name, in_file)};
    }
  }
}

}  // namespace

const ValueShape shapes::scenario = keys_of<scenario_keys>;

Scenario parse_scenario(const ScenarioSource& source) {
  YamlNode root = parse_yaml(source.text, source.file);
  for (const std::string& assignment : source.overrides) apply_override(root, assignment);

  Scenario scenario{.name = std::filesystem::path{source.file}.stem(),
                    .devices = default_devices(),
                    .source = source};
  // A newer format has keys that we do not know, and its version is the better message.
  for (const YamlEntry& entry : root.entries)
    if (entry.key == scenario_keys.keys.front().name) read_format(scenario, entry);
  KeyTable<Scenario> keys = scenario_keys;
  if (root.find("ttcn3")) {
    check_keys_beside_ttcn3(root);
    for (Key<Scenario>& key : keys.keys) key.required = false;
  }
  read_keys(root, keys, scenario);
  refuse_misspelt_devices(scenario);
  check_applications(scenario, root);
  check_programs(scenario);
  complete_properties(scenario);
  check_clock(scenario.programs, root);
  load_field_files(scenario);
  return scenario;
}

Scenario read_scenario(const std::filesystem::path& file,
                       const std::vector<std::string>& overrides) {
  if (file.extension() == ".ttcn" || file.extension() == ".ttcn3")
    throw InputError{{file},
                     "this is a TTCN-3 module, and not a scenario",
                     "write a scenario that names it under 'ttcn3:'"};
  return parse_scenario({file, read_text_file(file), overrides});
}

}  // namespace notspot
