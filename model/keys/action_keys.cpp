#include <fmt/core.h>

#include <algorithm>

#include "base/lists.h"
#include "base/text/text.h"
#include "model/keys/key_table.h"
#include "model/keys/program_keys.h"
#include "model/keys/values.h"

namespace notspot {
namespace {

std::vector<std::string> program_names(const Device& device) {
  return mapped(device.deployment.programs, &Program::name);
}

struct SendDraft {
  const Device& device;
  SentLine sent;
};

const KeyTable<SendDraft> send_keys{
    "send",
    {{"line", "the text for its standard input", shapes::text,
      [](SendDraft& d, const YamlEntry& e) { d.sent.line = read_text(e); }, true},
     {"to", "the program, where the device has several", shapes::text,
      [](SendDraft& d, const YamlEntry& e) {
        d.sent.program = read_one_of(e, program_names(d.device));
      }}},
    "line"};

struct RestartDraft {
  const std::vector<Device>& devices;
  std::optional<DeviceId> near;
  Restart restart;
};

// Each name that can be restarted: "device/program", "program", and "device" for all of its own
// or for its built-in software or its applications.
std::vector<Restart> restartable(const std::vector<Device>& devices) {
  std::vector<Restart> all;
  for (DeviceId id = 0; id < devices.size(); ++id) {
    const std::vector<Program>& programs = devices[id].deployment.programs;
    if (members_of(devices, id).front() != id) continue;
    Restart whole{declared_name(devices[id]), id};
    for (std::size_t i = 0; i < programs.size(); ++i) {
      if (programs[i].ready.exit) continue;
      whole.programs.push_back(i);
      all.push_back({whole.name + "/" + programs[i].name, id, {i}});
      if (programs[i].name != whole.name) all.push_back({programs[i].name, id, {i}});
    }
    const bool simulated =
        programs.empty() && (devices[id].link || !devices[id].applications.empty());
    if (simulated || !whole.programs.empty()) all.push_back(std::move(whole));
  }
  return all;
}

void read_restart_target(RestartDraft& draft, const YamlEntry& entry) {
  const std::string name = read_name(entry);
  std::vector<std::string> known;
  std::vector<Restart> meant;
  for (Restart& candidate : restartable(draft.devices)) {
    known.push_back(candidate.name);
    if (candidate.name == name) meant.push_back(std::move(candidate));
  }
  if (known.empty()) reject(entry, "there is no program to restart", "give a device 'programs'");
  if (meant.empty())
    reject(entry, fmt::format("unknown program or device '{}'", name), suggestion(name, known));
  const auto near = std::ranges::find(meant, draft.near, &Restart::device);
  if (meant.size() > 1 && near == meant.end()) {
    reject(entry, fmt::format("several devices have a program '{}'", name),
           fmt::format("write '{}/{}'", draft.devices[meant.front().device].name, name));
  }
  draft.restart = near == meant.end() ? meant.front() : *near;
}

const Choices<bool> stop_signals{{"kill", false}, {"term", true}};

const KeyTable<RestartDraft> restart_keys{
    "a restart",
    {{"program", "a program's name, or a device's for all of its programs", shapes::text,
      read_restart_target, true},
     {"signal", "how it is stopped", shapes::one_of<stop_signals>,
      [](RestartDraft& d, const YamlEntry& e) { d.restart.gently = read_choice(e, stop_signals); }},
     {"down", "how long it stays stopped", shapes::duration,
      [](RestartDraft& d, const YamlEntry& e) { d.restart.down = read_duration(e); }}},
    "program"};

}  // namespace

const ValueShape shapes::send = keys_of<send_keys>;
const ValueShape shapes::restart = keys_of<restart_keys>;

Restart read_restart(const YamlEntry& entry, const std::vector<Device>& devices,
                     std::optional<DeviceId> near) {
  RestartDraft draft{devices, near};
  read_keys(entry.value, restart_keys, draft);
  return draft.restart;
}

Program& command_of(Step& step, const YamlEntry& entry) {
  if (step.actions.run.empty()) {
    throw InputError{entry.where, fmt::format("'{}' is about a step's command", entry.key),
                     "add 'run:' to the step"};
  }
  return step.actions.run.back();
}

std::vector<SentLine> read_sends(const YamlEntry& entry, const Device& device) {
  const std::vector<std::string> names = program_names(device);
  if (names.empty())
    reject(entry, fmt::format("{} has no program to send to", device.name), "give it 'programs'");
  std::vector<SentLine> lines;
  for (const YamlEntry& item : read_one_or_more(entry)) {
    SendDraft draft{device};
    read_keys(item.value, send_keys, draft);
    if (names.size() > 1 && !item.value.find("to")) {
      reject(item, fmt::format("{} has several programs: {}", device.name, joined(names)),
             fmt::format("write {{to: {}, line: ...}}", names.back()));
    }
    lines.push_back(std::move(draft.sent));
  }
  return lines;
}

std::vector<Restart> read_restarts(const YamlEntry& entry, const std::vector<Device>& devices,
                                   DeviceId near) {
  return mapped(read_one_or_more(entry),
                [&](const YamlEntry& item) { return read_restart(item, devices, near); });
}

}  // namespace notspot
