#include "model/keys/program_keys.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/lists.h"
#include "base/system/script_name.h"
#include "base/text/text.h"
#include "model/keys/key_table.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

constexpr std::size_t most_programs = 100;

// The kernel would cut a word at a NUL.
std::string read_word(const YamlEntry& entry) {
  std::string word = read_text(entry);
  if (word.find('\0') != std::string::npos)
    reject(entry, fmt::format("'{}' cannot hold a NUL character", entry.key));
  return word;
}

std::string variable_name(const std::string& name, const Location& where) {
  if (RE2::FullMatch(name, "[A-Za-z_][A-Za-z0-9_.-]*")) return name;
  // What follows a "=" may be a secret.
  throw InputError{
      where, fmt::format("'{}' is not just a variable's name", name.substr(0, name.find('='))),
      "a name has only letters, digits and '_'; values go under 'env'"};
}

// "python3 -u sensor.py" is the sensor.
std::string name_from(const std::vector<std::string>& command) {
  if (const std::optional<std::string> script = script_of(command))
    return printable(std::filesystem::path{*script}.stem().string());
  return printable(std::filesystem::path{command.front()}.filename().string());
}

void read_log(Program& program, const YamlEntry& entry) {
  const std::filesystem::path log = std::filesystem::path{read_name(entry)}.lexically_normal();
  if (log.is_absolute() || *log.begin() == "..") {
    reject(entry, "'log' must be a file in the working directory",
           "trials run side by side, and would share any other");
  }
  program.log = log;
}

const KeyTable<Readiness> ready_keys{
    "ready",
    {{"port", "a TCP or UDP port on which it comes to listen", shapes::whole<1, 65535>,
      [](Readiness& r, const YamlEntry& e) { r.port = read_integer(e); }},
     {"line", "a pattern for a line that it prints", shapes::text,
      [](Readiness& r, const YamlEntry& e) { r.line = read_expression(e); }},
     {"exit", "the status with which it ends, if it only sets something up", shapes::whole<0, 255>,
      [](Readiness& r, const YamlEntry& e) { r.exit = read_integer(e); }},
     {"within", "how long it may take", shapes::duration, [](Readiness& r, const YamlEntry& e) {
        r.within = read_duration(e, std::chrono::milliseconds{1});
      }}}};

const KeyTable<Program> produces_keys{"produces",
                                      {{"every", "the time between two readings", shapes::duration,
                                        [](Program& p, const YamlEntry& e) {
                                          p.produces_every =
                                              read_duration(e, std::chrono::milliseconds{1});
                                        },
                                        true}},
                                      "every"};

const std::vector<Key<Program>> command_keys{
    {"run", "its command and arguments, as a list", shapes::list_of<shapes::text>,
     [](Program& p, const YamlEntry& e) { p = read_command(e); }, true},
    {"name", "what steps and messages call it", shapes::text,
     [](Program& p, const YamlEntry& e) { p.name = read_name(e); }},
    {"env", "its environment variables", shapes::named<shapes::text>,
     [](Program& p, const YamlEntry& e) { read_env(e, p.environment); }},
    {"pass-env", "variables to pass on, whose values are never saved",
     shapes::list_of<shapes::text>,
     [](Program& p, const YamlEntry& e) { read_pass_env(e, p.environment); }},
    {"events", "patterns that turn its output into events", shapes::one_or_more<shapes::pattern>,
     [](Program& p, const YamlEntry& e) { p.events = read_patterns(e); }}};

const KeyTable<Program> collector_keys{"collect", command_keys};

const KeyTable<Program> program_keys = [] {
  KeyTable<Program> table{"a program", command_keys};
  table.keys.insert(
      table.keys.end(),
      {{"ready", "what shows that it has started", shapes::keys_of<ready_keys>,
        [](Program& p, const YamlEntry& e) { read_keys(e.value, ready_keys, p.ready); }},
       {"log", "a file whose lines count as its output", shapes::text, read_log},
       {"produces", "how often it should make a reading", shapes::keys_of<produces_keys>,
        [](Program& p, const YamlEntry& e) { read_keys(e.value, produces_keys, p); }},
       {"may-fail", "whether it may end with an error", shapes::on_off,
        [](Program& p, const YamlEntry& e) { p.may_fail = read_switch(e); }}});
  return table;
}();

std::vector<Program> read_program_list(const YamlEntry& entry, const KeyTable<Program>& table) {
  const std::vector<YamlEntry> items = read_one_or_more(entry);
  if (items.size() > most_programs)
    reject(entry, fmt::format("{} programs are over the limit of {}", items.size(), most_programs));
  std::vector<Program> programs;
  for (const YamlEntry& item : items) {
    Program program;
    read_keys(item.value, table, program);
    const std::string wanted = program.name;
    for (int n = 2; std::ranges::count(programs, program.name, &Program::name) > 0; ++n) {
      if (const YamlNode* name = item.value.find("name"))
        throw InputError{name->where, fmt::format("two programs here are named '{}'", wanted)};
      program.name = fmt::format("{}-{}", wanted, n);
    }
    programs.push_back(std::move(program));
  }
  return programs;
}

void check_hostnames(const std::vector<Device>& devices) {
  std::map<std::string, const Device*> owners;
  for (const Device& device : devices) owners.emplace(device.name, &device);
  for (const Device& device : devices) {
    for (const std::string& name : device.deployment.hostnames) {
      const Device* owner = owners.emplace(name, &device).first->second;
      if (owner == &device) continue;
      throw InputError{device.where, fmt::format("the host name '{}' is that of both {} and {}",
                                                 name, owner->name, device.name)};
    }
  }
}

void check_patterns(const Program& program, const std::vector<std::string>& devices) {
  for (const EventPattern& pattern : program.events) {
    if (pattern.from == Stream::log && program.log.empty()) {
      throw InputError{program.where, fmt::format("{} has a pattern for no log", program.name),
                       "name the file, as in 'log: app.log'"};
    }
    for (const auto& [field, value] : pattern.fields) {
      const bool names_device = field == "source" || field == "about";
      if (!names_device || value.find("${") != std::string::npos) continue;
      if (std::ranges::count(devices, value) > 0) continue;
      throw InputError{program.where,
                       fmt::format("a pattern of {} has '{}: {}', which is no device", program.name,
                                   field, value),
                       suggestion(value, devices)};
    }
  }
}

}  // namespace

const ValueShape shapes::program = keys_of<program_keys>;
const ValueShape shapes::collector = either<list_of<text>, one_or_more<keys_of<collector_keys>>>;

std::vector<YamlEntry> read_one_or_more(const YamlEntry& entry) {
  return entry.value.kind == YamlNode::Kind::map ? std::vector{entry} : read_list(entry);
}

Program read_command(const YamlEntry& entry) {
  Program program{.where = entry.value.where};
  for (const YamlEntry& word : read_list(entry)) program.run.push_back(read_word(word));
  if (program.run.empty() || program.run.front().empty())
    reject(entry, fmt::format("'{}' names no command", entry.key), "such as [python3, sensor.py]");
  if (entry.value.kind == YamlNode::Kind::scalar &&
      program.run.front().find(' ') != std::string::npos) {
    reject(entry, fmt::format("'{}' takes a list of words, as no shell reads it", entry.key),
           "write [python3, sensor.py], or [sh, -c, '...'] where you want a shell");
  }
  program.name = name_from(program.run);
  return program;
}

std::vector<Program> read_programs(const YamlEntry& entry) {
  return read_program_list(entry, program_keys);
}

std::vector<Program> read_collectors(const YamlEntry& entry) {
  const YamlNode& node = entry.value;
  const YamlNode& first = node.items.empty() ? node : node.items.front();
  if (first.kind == YamlNode::Kind::scalar) return {read_command(entry)};
  return read_program_list(entry, collector_keys);
}

std::vector<std::string> read_hostnames(const YamlEntry& entry) {
  std::vector<std::string> names;
  for (const YamlEntry& item : read_list(entry)) {
    const std::string& name = names.emplace_back(read_name(item));
    if (!RE2::FullMatch(name, R"([\w.-]*[A-Za-z][\w.-]*)") || name == "localhost")
      reject(item, fmt::format("'{}' cannot be a host name", name), "such as mqtt.example.com");
  }
  return names;
}

void read_env(const YamlEntry& entry, Environment& environment) {
  for (const YamlEntry& variable : read_named(entry))
    environment.values.emplace_back(variable_name(variable.key, variable.where),
                                    read_word(variable));
}

void read_pass_env(const YamlEntry& entry, Environment& environment) {
  for (const YamlEntry& item : read_list(entry))
    environment.passed.push_back({variable_name(read_name(item), item.where), item.where});
}

std::vector<Located<std::string>> read_files(const YamlEntry& entry) {
  std::vector<Located<std::string>> files;
  for (const YamlEntry& item : read_list(entry)) files.push_back({read_name(item), item.where});
  return files;
}

void check_programs(const Scenario& scenario) {
  check_hostnames(scenario.devices);
  const std::vector<std::string> devices = mapped(scenario.devices, &Device::name);
  for (const auto& [device, program] : all_programs(scenario)) check_patterns(*program, devices);
  if (!has_programs(scenario) || scenario.app.real_broker) return;
  const auto refuse_idle = [&](const Restart& restart) {
    if (!restart.programs.empty()) return;
    throw InputError{scenario.devices[restart.device].where,
                     fmt::format("{} has no program to restart", restart.name),
                     "give it 'programs'"};
  };
  for (const Step& step : scenario.process.steps)
    for (const Restart& restart : step.actions.restart) refuse_idle(restart);
  for (const std::optional<Restart>& restart : scenario.vary.restart)
    if (restart) refuse_idle(*restart);
  if (!scenario.app.faults.empty() || !scenario.app.placed_faults.empty()) {
    throw InputError{{scenario.source.file},
                     "'app.faults' are defects of the built-in software, which 'programs' replace",
                     "remove one of the two"};
  }
}

}  // namespace notspot
