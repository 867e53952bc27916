#include "model/keys/name_keys.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/lists.h"
#include "model/keys/key_table.h"
#include "model/keys/program_keys.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

constexpr std::size_t most_server_actions = 1000;

const Choices<bool> name_sources{{"hosts", false}, {"dns", true}};

void read_time_to_live(NameSettings& names, const YamlEntry& entry) {
  names.time_to_live = read_duration(entry);
  if (!names.dns) reject(entry, "only a resolver's answers have a time to live", "add 'from: dns'");
  if (names.time_to_live % std::chrono::seconds{1} != Duration::zero() ||
      names.time_to_live > std::chrono::days{30})
    reject(entry, "'ttl' takes whole seconds, up to 30d");
}

const KeyTable<NameSettings> name_keys{
    "names",
    {{"from", "a file on each device, or a resolver beyond the links", shapes::one_of<name_sources>,
      [](NameSettings& names, const YamlEntry& e) { names.dns = read_choice(e, name_sources); }},
     {"ttl", "how long the resolver's answers may be kept", shapes::duration, read_time_to_live}},
    "from"};

template <class Action>
struct ServerDraft {
  const std::vector<Device>& devices;
  Action action;
};

DeviceId read_server(const YamlEntry& entry, const std::vector<Device>& devices) {
  const std::vector<std::string> names = mapped(devices, &Device::name);
  const DeviceId id = read_one_of(entry, names);
  if (devices[id].deployment.programs.empty())
    reject(entry, fmt::format("{} runs no programs", names[id]), "give it 'programs'");
  return id;
}

void read_moved_name(ServerDraft<MovedName>& draft, const YamlEntry& entry) {
  std::vector<std::string> names;
  for (const Device& device : draft.devices) {
    names.push_back(device.name);
    names.insert(names.end(), device.deployment.hostnames.begin(),
                 device.deployment.hostnames.end());
  }
  draft.action.name = names[read_one_of(entry, names)];
}

const KeyTable<ServerDraft<MovedName>> move_keys{
    "a move",
    {{"name", "a device's name, or one of its 'hostnames'", shapes::text, read_moved_name, true},
     {"to", "the device that it leads to from now on", shapes::text,
      [](ServerDraft<MovedName>& d, const YamlEntry& e) {
        d.action.to = read_server(e, d.devices);
      },
      true}}};

void read_retired_device(ServerDraft<Retirement>& draft, const YamlEntry& entry) {
  draft.action.device = read_server(entry, draft.devices);
  if (draft.devices[draft.action.device].link)
    reject(entry, "only a device with no link can retire", "name a server");
}

const Choices<bool> retirement_remains{{"silence", false}, {"refusals", true}};

const KeyTable<ServerDraft<Retirement>> retirement_keys{
    "a retirement",
    {{"device", "the server", shapes::text, read_retired_device, true},
     {"leaves", "what its address answers from now on", shapes::one_of<retirement_remains>,
      [](ServerDraft<Retirement>& d, const YamlEntry& e) {
        d.action.refuses = read_choice(e, retirement_remains);
      }}},
    "device"};

template <class Action>
std::vector<Action> read_server_actions(const YamlEntry& entry, const std::vector<Device>& devices,
                                        const KeyTable<ServerDraft<Action>>& keys) {
  if (entry.value.items.size() > most_server_actions)
    reject(entry,
           fmt::format("'{}' is over the limit of {} items", entry.key, most_server_actions));
  std::vector<Action> actions;
  for (const YamlEntry& item : read_one_or_more(entry)) {
    ServerDraft<Action> draft{devices};
    read_keys(item.value, keys, draft);
    actions.push_back(std::move(draft.action));
  }
  return actions;
}

}  // namespace

const ValueShape shapes::names = keys_of<name_keys>;
const ValueShape shapes::move = keys_of<move_keys>;
const ValueShape shapes::retirement = keys_of<retirement_keys>;

NameSettings read_names(const YamlEntry& entry, const Scenario& scenario) {
  NameSettings names;
  read_keys(entry.value, name_keys, names);
  if (names.dns && !has_programs(scenario))
    reject(entry, "only real programs look names up", "leave 'names' out");
  return names;
}

std::vector<MovedName> read_moves(const YamlEntry& entry, const std::vector<Device>& devices) {
  return read_server_actions(entry, devices, move_keys);
}

std::vector<Retirement> read_retirements(const YamlEntry& entry,
                                         const std::vector<Device>& devices) {
  return read_server_actions(entry, devices, retirement_keys);
}

}  // namespace notspot
