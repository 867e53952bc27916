#include "emulator/links/site_loss.h"

#include <ns3/double.h>

#include <algorithm>

#include "emulator/links/backbone.h"

namespace notspot {
namespace {

// Far below any noise, yet a signal that a channel still hands over.
constexpr double deepest_site_loss_db = 200;

Position position_of(const ns3::MobilityModel& mobility) {
  const ns3::Vector at = mobility.GetPosition();
  return {at.x, at.y, at.z};
}

}  // namespace

SiteLoss::SiteLoss(const Site& site, LinkKind kind)
    : site_{site}, kind_{kind}, obstacles_{site.obstacles} {}

SiteLoss::SiteLoss(Backbone& backbone, LinkKind kind) : SiteLoss{backbone.site(), kind} {
  seed_ = backbone.seed();
  if (site_.radio.fading == 0) return;
  fading_ = ns3::CreateObject<ns3::NakagamiPropagationLossModel>();
  for (const char* at_distance : {"m0", "m1", "m2"})
    fading_->SetAttribute(at_distance, ns3::DoubleValue{static_cast<double>(site_.radio.fading)});
  backbone.assign_streams([&](std::int64_t first) { return fading_->AssignStreams(first); });
}

void SiteLoss::add_base(const ns3::Ptr<ns3::Node>& node, const std::vector<Station>& stations) {
  bases_.try_emplace(ns3::PeekPointer(node->GetObject<ns3::MobilityModel>()), site_, stations,
                     seed_);
}

double SiteLoss::DoCalcRxPower(double dbm, ns3::Ptr<ns3::MobilityModel> from,
                               ns3::Ptr<ns3::MobilityModel> to) const {
  const double steady = steady_power(dbm, *from, *to);
  return fading_ ? fading_->CalcRxPower(steady, from, to) : steady;
}

double SiteLoss::steady_power(double dbm, const ns3::MobilityModel& from,
                              const ns3::MobilityModel& to) const {
  if (site_.stations.empty() && site_.obstacles.empty() && !site_.radio.shadowing) return dbm;
  const auto sender = bases_.find(&from);
  const auto receiver = bases_.find(&to);
  if (sender != bases_.end() && receiver != bases_.end()) return dbm - deepest_site_loss_db;
  const Position a = position_of(from);
  const Position b = position_of(to);
  if (sender == bases_.end() && receiver == bases_.end())
    return dbm - std::min(obstacles_.loss_db(a, b), deepest_site_loss_db);
  const double margin =
      sender != bases_.end() ? sender->second.margin_db(b) : receiver->second.margin_db(a);
  return dbm + std::max(margin, -deepest_site_loss_db) - open_margin_db(kind_, distance(a, b));
}

}  // namespace notspot
