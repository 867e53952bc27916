#include "emulator/links/lte/handover.h"

#include <ns3/lte-enb-rrc.h>
#include <ns3/lte-ue-phy.h>
#include <ns3/lte-ue-rrc.h>

#include <algorithm>

#include "emulator/links/trace_source.h"

namespace notspot {
namespace {

// Event A3, with the period and the hysteresis that ns-3 gives it. ns-3's own algorithm needs a
// cell that never dozes, and would begin a handover that an outage does not let end.
constexpr std::chrono::milliseconds measurement_period{200};
constexpr double hysteresis_db = 3;
// For the core network to switch the path, and the old mast to let go.
constexpr std::chrono::milliseconds time_to_switch{20};
constexpr double farthest_below_best_db = 200;

const ns3::MobilityModel* mobility_of(const ns3::Node& node) {
  return ns3::PeekPointer(node.GetObject<ns3::MobilityModel>());
}

}  // namespace

void ServingMasts::set(const ns3::Node& device, const ns3::Node& mast, double below_best_db) {
  services_[mobility_of(device)] = {mobility_of(mast), below_best_db};
}

double ServingMasts::DoCalcRxPower(double dbm, ns3::Ptr<ns3::MobilityModel> from,
                                   ns3::Ptr<ns3::MobilityModel> to) const {
  if (!services_.contains(ns3::PeekPointer(from))) std::swap(from, to);
  const auto service = services_.find(ns3::PeekPointer(from));
  const bool heard = service != services_.end() && service->second.mast == ns3::PeekPointer(to);
  return dbm - (heard ? service->second.below_best_db : Attenuation::gone_db);
}

Handover::Handover(Modem& modem, const std::vector<Mast>& masts, const Reception& reception,
                   std::vector<ns3::Ptr<ServingMasts>> air, Recorder recorder,
                   std::function<void()> changed)
    : modem_{modem},
      masts_{masts},
      reception_{reception},
      air_{std::move(air)},
      recorder_{std::move(recorder)},
      changed_{std::move(changed)} {
  ns3::LteUeRrc& rrc = *modem_.radio().GetRrc();
  connect_trace(rrc, "HandoverStart",
                ns3::Callback<void, std::uint64_t, std::uint16_t, std::uint16_t, std::uint16_t>{
                    [this](auto...) {
                      recorder_.record(events::radio, {Field::text("state", "handover"),
                                                       Field::text("station", masts_[target_].name),
                                                       Field::text("from", masts_[serving_].name)});
                      serve(target_, 0);
                    }});
  connect_trace(rrc, "HandoverEndOk",
                ns3::Callback<void, std::uint64_t, std::uint16_t, std::uint16_t>{[this](auto...) {
                  settling_.start(time_to_switch, [this] {
                    under_way_ = false;
                    changed_();
                  });
                }});
  // Devices are put in their places later.
  measurement_.start({}, [this] { measure(); });
}

void Handover::serve(std::size_t mast, double below_best_db) {
  serving_ = mast;
  modem_.name_station(masts_[mast].name);
  for (const ns3::Ptr<ServingMasts>& way : air_)
    way->set(*modem_.radio().GetNode(), *masts_[mast].radio->GetNode(), below_best_db);
}

void Handover::measure() {
  measurement_.start(measurement_period, [this] { measure(); });
  if (under_way_) return;
  const ns3::Vector at = mobility_of(*modem_.radio().GetNode())->GetPosition();
  const std::vector<double> margins = reception_.margins_db({at.x, at.y, at.z});
  const std::size_t best = std::ranges::max_element(margins) - margins.begin();
  const ns3::LteUeRrc& rrc = *modem_.radio().GetRrc();
  // ns-3 cannot leave a cell that it is about to join, so that one keeps the best signal.
  if (!modem_.attached()) {
    // The physical layer knows it first.
    const std::uint16_t cell = modem_.radio().GetPhy()->GetLteUeCphySapProvider()->GetCellId();
    const auto chosen =
        std::ranges::find(masts_, cell, [](const Mast& mast) { return mast.radio->GetCellId(); });
    const bool searches = rrc.GetState() <= ns3::LteUeRrc::IDLE_CELL_SEARCH;
    return serve(searches || chosen == masts_.end() ? best : chosen - masts_.begin(), 0);
  }
  const double below_best_db = std::min(margins[best] - margins[serving_], farthest_below_best_db);
  serve(serving_, below_best_db);
  const ns3::Ptr<ns3::LteEnbRrc> source = masts_[serving_].radio->GetRrc();
  if (below_best_db <= hysteresis_db || !modem_.in_service() ||
      !source->HasUeManager(rrc.GetRnti()) ||
      source->GetUeManager(rrc.GetRnti())->GetState() != ns3::UeManager::CONNECTED_NORMALLY)
    return;
  under_way_ = true;
  target_ = best;
  changed_();
  source->SendHandoverRequest(rrc.GetRnti(), masts_[best].radio->GetCellId());
}

}  // namespace notspot
