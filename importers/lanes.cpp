#include "importers/lanes.h"

#include <fmt/core.h>
#include <fnmatch.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/text/spellings.h"
#include "base/text/text.h"
#include "importers/labels.h"
#include "importers/names.h"

namespace notspot {
namespace {

// The labels of the lanes around a step, outermost first.
using LanePath = std::vector<std::string>;

struct StepLanes {
  LanePath path;
  std::optional<double> outage;
};

StepLanes lanes_around(const Diagram& diagram, NodeId step) {
  StepLanes lanes;
  for (std::optional<NodeId> id = step; id; id = diagram.nodes[*id].parent) {
    const DiagramNode& node = diagram.nodes[*id];
    if (node.role != NodeRole::lane) continue;
    if (!node.label.empty()) lanes.path.insert(lanes.path.begin(), node.label);
    if (!lanes.outage) lanes.outage = node.settings.outage;
  }
  return lanes;
}

bool fits_pattern(const std::string& name, const std::string& pattern) {
  return name == pattern || fnmatch(pattern.c_str(), name.c_str(), FNM_CASEFOLD) == 0;
}

}  // namespace

bool names_back_end(const std::string& name) {
  static const std::set<std::string> usual{"cloud",    "server",   "backend",
                                           "back end", "back-end", "broker"};
  return usual.contains(lower_case(name));
}

void assign_outage(Diagram& diagram, const FlatGraph& flat, const std::vector<std::string>& names,
                   const std::string& assignment) {
  const Location where{"--outage"};
  const std::size_t equals = assignment.rfind('=');
  ElementSettings given;
  if (equals != std::string::npos)
    read_setting(given, "outage", assignment.substr(equals + 1), where);
  if (!given.outage) {
    throw InputError{where, fmt::format("'{}' gives no probability", assignment),
                     "write PATTERN=P, such as 'Freezer*=0.9'"};
  }
  const std::string pattern{trimmed(assignment.substr(0, equals))};
  std::vector<DiagramNode>& nodes = diagram.nodes;
  std::vector<bool> fits(nodes.size());
  for (NodeId id = 0; id < nodes.size(); ++id) {
    fits[id] = fits_pattern(names[id], pattern) || nodes[id].id == pattern ||
               (!nodes[id].label.empty() && fits_pattern(nodes[id].label, pattern));
  }
  std::vector<std::string> known;
  bool used = false;
  for (const NodeId step : flat.steps) {
    // The option outranks the diagram, so a lane's value replaces all those within it.
    std::vector<NodeId> inner;
    for (std::optional<NodeId> id = step; id; inner.push_back(*id), id = nodes[*id].parent) {
      if (nodes[*id].role != NodeRole::group) known.push_back(names[*id]);
      if (!fits[*id]) continue;
      used = true;
      const bool is_lane = nodes[*id].role == NodeRole::lane;
      if (is_lane)
        for (const NodeId within : inner) nodes[within].settings.outage.reset();
      nodes[is_lane ? *id : step].settings.outage = given.outage;
      break;
    }
  }
  if (used) return;
  std::sort(known.begin(), known.end());
  known.erase(std::unique(known.begin(), known.end()), known.end());
  throw InputError{
      where, fmt::format("no step or lane is called '{}'", pattern),
      nearest(pattern, known)
          ? suggestion(pattern, known)
          : "a pattern matches whole names, with * for any text; " + suggestion(pattern, known)};
}

void assign_devices(Sketch& sketch, const Diagram& diagram, const FlatGraph& flat) {
  constexpr std::size_t most_lanes = 1000;
  std::map<LanePath, DeviceId> device_of;
  std::vector<LanePath> paths;
  std::vector<DeviceId> step_devices;
  std::vector<SketchDevice> devices;
  for (StepId step = 0; step < flat.steps.size(); ++step) {
    const StepLanes lanes = lanes_around(diagram, flat.steps[step]);
    const auto [known, fresh] = device_of.emplace(lanes.path, devices.size());
    if (fresh) {
      paths.push_back(lanes.path);
      devices.push_back({lanes.path.empty() ? "device" : lanes.path.back(), false,
                         lanes.path.empty() ? std::nullopt : lanes.outage});
    }
    SketchDevice& device = devices[step_devices.emplace_back(known->second)];
    // A lane without a name, or one that is drawn twice, may differ from its device.
    std::optional<double>& outage = sketch.steps[step].outage;
    if (!outage && lanes.outage != device.outage) outage = lanes.outage.value_or(0);
    device.linked = device.linked || outage || device.outage || !names_back_end(device.name);
  }
  if (devices.size() == 1 && paths[0].empty()) return;
  if (devices.size() > most_lanes) {
    throw InputError{diagram.nodes.front().where,
                     fmt::format("the diagram is over the limit of {} lanes", most_lanes)};
  }
  // A transition may be limited on its own, and then one of its steps needs a link to lose.
  for (const FlatEdge& edge : flat.edges) {
    const auto step = std::lower_bound(flat.steps.begin(), flat.steps.end(), edge.to);
    if (edge.outage) devices[step_devices[step - flat.steps.begin()]].linked = true;
  }
  if (std::none_of(devices.begin(), devices.end(), [](auto& device) { return device.linked; }))
    devices.front().linked = true;

  std::map<std::string, std::size_t> uses;
  for (const SketchDevice& device : devices) ++uses[device.name];
  std::vector<std::string> names;
  for (DeviceId id = 0; id < devices.size(); ++id) {
    const bool qualify = uses[devices[id].name] > 1 && !paths[id].empty();
    names.push_back(
        one_line((qualify ? joined(paths[id], " / ") : devices[id].name).substr(0, 200)));
  }
  names = made_unique(std::move(names));
  for (DeviceId id = 0; id < devices.size(); ++id) devices[id].name = names[id];
  for (StepId step = 0; step < flat.steps.size(); ++step)
    sketch.steps[step].device = names[step_devices[step]];
  sketch.devices = std::move(devices);
}

}  // namespace notspot
