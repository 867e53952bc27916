#include "emulator/movement.h"

#include <ns3/constant-velocity-mobility-model.h>
#include <ns3/node.h>

#include "emulator/network.h"

namespace notspot {
namespace {

ns3::Ptr<ns3::ConstantVelocityMobilityModel> mobility_of(const Network& network, DeviceId device) {
  return network.node(device)->GetObject<ns3::ConstantVelocityMobilityModel>();
}

}  // namespace

Movement::Movement(const Scenario& scenario, const Path& path, const Network& network)
    : network_{network}, arrivals_(scenario.devices.size()) {
  std::vector<std::optional<Position>> first_place(scenario.devices.size());
  for (const StepId id : path.steps) {
    const Step& step = scenario.process.steps[id];
    if (!first_place[step.device]) first_place[step.device] = step.at;
  }
  for (DeviceId id = 0; id < scenario.devices.size(); ++id) {
    const Device& device = scenario.devices[id];
    const Position fallback = device.link ? device.link->access_point : Position{};
    destinations_.push_back(device.at.value_or(
        first_place[device.fleet ? device.fleet->first : id].value_or(fallback)));
    arrive(id);
  }
}

void Movement::go(DeviceId device, const Position& to, Duration duration) {
  // A step begins at the very moment of the last one's arrival, which may not have fired yet.
  arrive(device);
  const Position from = std::exchange(destinations_[device], to);
  if (duration == Duration::zero()) return arrive(device);
  const double seconds = to_seconds(duration);
  mobility_of(network_, device)
      ->SetVelocity(
          {(to.x - from.x) / seconds, (to.y - from.y) / seconds, (to.z - from.z) / seconds});
  arrivals_[device].start(duration, [this, device] { arrive(device); });
}

void Movement::arrive(DeviceId device) {
  arrivals_[device].cancel();
  const Position& at = destinations_[device];
  mobility_of(network_, device)->SetPosition({at.x, at.y, at.z});  // Also stops it.
}

}  // namespace notspot
