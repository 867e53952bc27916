#include "emulator/preflight.h"

#include <fmt/core.h>

#include "emulator/builtin/faults.h"
#include "emulator/links/wifi_budget.h"
#include "model/text.h"

namespace notspot {
namespace {

struct FarPlace {
  std::string name;
  Location where;
  double metres = 0;
};

// Range is a disc, so the straight way between two places in range stays in range.
void check_range(const Scenario& scenario, const Zones& zones, DeviceId id) {
  const Device& device = scenario.devices[id];
  const Position& access_point = device.link->access_point;
  std::vector<FarPlace> far;
  const auto consider = [&](const std::optional<Position>& at, const std::string& name,
                            const Location& where) {
    if (at && distance(*at, access_point) > wifi_budget::range())
      far.push_back({name, where, distance(*at, access_point)});
  };
  consider(device.at, "its start", device.where);
  for (StepId step = 0; step < scenario.process.steps.size(); ++step) {
    const Step& candidate = scenario.process.steps[step];
    if (candidate.device == id && zones.live_step[step])
      consider(candidate.at, "step '" + candidate.name + "'", candidate.where);
  }
  if (far.empty()) return;

  std::vector<std::string> others;
  for (std::size_t i = 1; i < far.size(); ++i) others.push_back(far[i].name);
  throw InputError{
      far[0].where,
      fmt::format("'{}' is out of radio range at {}: {:.1f} m from the access point at [{}, {}], "
                  "which reaches {} m{}",
                  device.name, far[0].name, far[0].metres, access_point.x, access_point.y,
                  wifi_budget::range(),
                  others.empty() ? "" : "; so it is at " + abridged(others, 5)),
      "move it closer, or place the access point with 'link: {kind: wifi, access-point: [x, y]}'; "
      "a dead spot is a step with an 'outage'"};
}

}  // namespace

void preflight(const Scenario& scenario, const Zones& zones) {
  check_fault_names(scenario.app);
  for (DeviceId id = 0; id < scenario.devices.size(); ++id) {
    const std::optional<Link>& link = scenario.devices[id].link;
    if (link && link->kind == LinkKind::wifi) check_range(scenario, zones, id);
  }
}

}  // namespace notspot
