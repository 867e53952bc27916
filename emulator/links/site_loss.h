// The scenario's stations and obstacles, for any radio channel.
#pragma once

#include <ns3/mobility-model.h>
#include <ns3/node.h>
#include <ns3/propagation-loss-model.h>

#include <map>

#include "model/field/reception.h"

namespace notspot {

class Backbone;

// Goes after a loss model that follows the kind's budget in the open, and corrects it to what
// Reception says. So a radio has a signal exactly where the schedule expects one.
class SiteLoss : public ns3::PropagationLossModel {
 public:
  SiteLoss(const Site& site, LinkKind kind);
  // With the run's shadows, and with ns-3's Nakagami model where the scenario has fading.
  SiteLoss(Backbone& backbone, LinkKind kind);

  // The node transmits and listens through the best of these stations. Bases do not hear each
  // other, as on channels of their own.
  void add_base(const ns3::Ptr<ns3::Node>& node, const std::vector<Station>& stations);

 private:
  double DoCalcRxPower(double dbm, ns3::Ptr<ns3::MobilityModel> from,
                       ns3::Ptr<ns3::MobilityModel> to) const override;
  std::int64_t DoAssignStreams(std::int64_t) override { return 0; }

  double steady_power(double dbm, const ns3::MobilityModel& from,
                      const ns3::MobilityModel& to) const;

  const Site& site_;
  LinkKind kind_;
  Obstacles obstacles_;
  std::map<const ns3::MobilityModel*, Reception> bases_;
  Seed seed_ = 0;
  ns3::Ptr<ns3::PropagationLossModel> fading_;
};

}  // namespace notspot
