// Moves a modem from mast to mast, by ns-3's X2 handover.
#pragma once

#include <ns3/lte-enb-net-device.h>
#include <ns3/propagation-loss-model.h>

#include <functional>
#include <unordered_map>
#include <vector>

#include "emulator/links/lte/modem.h"
#include "model/field/reception.h"

namespace notspot {

// Lets a modem and its serving mast hear each other, and no other mast, as if neighbours had
// carriers of their own. It goes with a SiteLoss that gives every mast the best one's signal.
class ServingMasts : public ns3::PropagationLossModel {
 public:
  void set(const ns3::Node& device, const ns3::Node& mast, double below_best_db);

 private:
  struct Service {
    const ns3::MobilityModel* mast = nullptr;
    double below_best_db = 0;
  };

  double DoCalcRxPower(double dbm, ns3::Ptr<ns3::MobilityModel> from,
                       ns3::Ptr<ns3::MobilityModel> to) const override;
  std::int64_t DoAssignStreams(std::int64_t) override { return 0; }

  std::unordered_map<const ns3::MobilityModel*, Service> services_;
};

struct Mast {
  std::string name;
  ns3::Ptr<ns3::LteEnbNetDevice> radio;
};

class Handover {
 public:
  // `reception` has a station for each mast. `changed` is called as a handover begins and ends.
  Handover(Modem& modem, const std::vector<Mast>& masts, const Reception& reception,
           std::vector<ns3::Ptr<ServingMasts>> air, Recorder recorder,
           std::function<void()> changed);

  bool under_way() const { return under_way_; }

 private:
  void measure();
  void serve(std::size_t mast, double below_best_db);

  Modem& modem_;
  const std::vector<Mast>& masts_;
  const Reception& reception_;
  std::vector<ns3::Ptr<ServingMasts>> air_;
  Recorder recorder_;
  std::function<void()> changed_;
  std::size_t serving_ = 0;
  std::size_t target_ = 0;
  bool under_way_ = false;
  Timer measurement_;
  Timer settling_;
};

}  // namespace notspot
