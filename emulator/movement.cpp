#include "emulator/movement.h"

#include <ns3/constant-velocity-mobility-model.h>
#include <ns3/node.h>

#include <cmath>

#include "emulator/clock.h"
#include "emulator/network.h"
#include "model/field/itinerary.h"

namespace notspot {
namespace {

ns3::Ptr<ns3::ConstantVelocityMobilityModel> mobility_of(const Network& network, DeviceId device) {
  return network.node(device)->GetObject<ns3::ConstantVelocityMobilityModel>();
}

double to_the_millimetre(double metres) { return std::round(metres * 1000) / 1000 + 0.0; }

}  // namespace

Movement::Movement(const Scenario& scenario, const Schedule& schedule, const Network& network)
    : scenario_{scenario}, network_{network} {
  for (DeviceId id = 0; id < scenario.devices.size(); ++id) {
    tracks_.push_back(itinerary(scenario, schedule, id));
    place(id, position_at(tracks_[id], Duration::zero()));
  }
  for (const FieldOutage& outage : schedule.field_outages)
    if (outage.cause == FieldOutage::Cause::geometry && outage.time.begin == Duration::zero())
      place(outage.device, scenario.devices[outage.device].link->access_point);
}

void Movement::cue() {
  for (DeviceId id = 0; id < tracks_.size(); ++id)
    schedule_at(Duration::zero(), [this, id] { leave(id, 0); });
}

Position Movement::destination(const Visit& visit) const {
  const Step& step = scenario_.process.steps[visit.step];
  const bool travels = scenario_.devices[step.device].route != nullptr;
  const Position at = step.at.value_or(
      position_at(tracks_[step.device], travels ? visit.time.end : visit.time.begin));
  if (!travels && !step.route) return at;
  return {to_the_millimetre(at.x), to_the_millimetre(at.y), to_the_millimetre(at.z)};
}

// Also stops it.
void Movement::place(DeviceId device, const Position& at) const {
  mobility_of(network_, device)->SetPosition({at.x, at.y, at.z});
}

void Movement::leave(DeviceId device, std::size_t waypoint) {
  const Track& track = tracks_[device];
  while (waypoint + 1 < track.size() && track[waypoint + 1].t == track[waypoint].t) ++waypoint;
  const Waypoint& from = track[waypoint];
  place(device, from.at);
  if (waypoint + 1 == track.size()) return;
  const Waypoint& to = track[waypoint + 1];
  const double seconds = to_seconds(to.t - from.t);
  mobility_of(network_, device)
      ->SetVelocity({(to.at.x - from.at.x) / seconds, (to.at.y - from.at.y) / seconds,
                     (to.at.z - from.at.z) / seconds});
  schedule_at(to.t, [this, device, waypoint] { leave(device, waypoint + 1); });
}

}  // namespace notspot
