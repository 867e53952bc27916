// Takes the signal away from and to the nodes that are in an outage.
#pragma once

#include <ns3/mobility-model.h>
#include <ns3/node.h>
#include <ns3/propagation-loss-model.h>

#include <unordered_map>

namespace notspot {

class Attenuation : public ns3::PropagationLossModel {
 public:
  // A receiver still measures such a signal, far below its noise.
  static constexpr double faint_db = 250;
  // A channel whose `MaxLossDb` is `heard_db` does not even hand such a signal over.
  static constexpr double gone_db = 1000;
  static constexpr double heard_db = 900;

  void set(const ns3::Ptr<ns3::Node>& node, double loss_db) {
    loss_db_[ns3::PeekPointer(node->GetObject<ns3::MobilityModel>())] = loss_db;
  }

 private:
  double loss_at(const ns3::Ptr<ns3::MobilityModel>& place) const {
    const auto found = loss_db_.find(ns3::PeekPointer(place));
    return found == loss_db_.end() ? 0 : found->second;
  }
  double DoCalcRxPower(double dbm, ns3::Ptr<ns3::MobilityModel> from,
                       ns3::Ptr<ns3::MobilityModel> to) const override {
    return dbm - loss_at(from) - loss_at(to);
  }
  std::int64_t DoAssignStreams(std::int64_t) override { return 0; }

  std::unordered_map<const ns3::MobilityModel*, double> loss_db_;
};

}  // namespace notspot
