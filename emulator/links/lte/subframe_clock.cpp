#include "emulator/links/lte/subframe_clock.h"

#include <ns3/lte-enb-mac.h>
#include <ns3/lte-enb-phy.h>
#include <ns3/lte-ue-phy.h>
#include <ns3/simulator.h>

#include <algorithm>

#include "emulator/links/lte/modem.h"
#include "emulator/links/trace_source.h"

namespace notspot {
namespace {

constexpr std::chrono::milliseconds subframe{1};
constexpr std::chrono::milliseconds subframe_and_pause{40};

// Longer than any wait within an exchange: from a buffer report to its grant, from a grant to the
// next try, or from a link's return to the first whole frame measured.
constexpr int lingering_subframes = 20;

}  // namespace

SubframeClock::SubframeClock(const ns3::Ptr<ns3::LteEnbNetDevice>& base_station) {
  add(*base_station);
  ns3::Simulator::Schedule(ns3::MilliSeconds(subframe.count()) - ns3::NanoSeconds(1),
                           &SubframeClock::tick, this);
}

void SubframeClock::add(const ns3::LteEnbNetDevice& base_station) {
  radios_.emplace_back(base_station.GetPhy());
  const auto on_traffic = [this](auto...) { wake(); };
  connect_trace(*base_station.GetMac(), "DlScheduling",
                ns3::Callback<void, ns3::DlSchedulingCallbackInfo>{on_traffic});
  connect_trace(*base_station.GetMac(), "UlScheduling",
                ns3::Callback<void, std::uint32_t, std::uint32_t, std::uint16_t, std::uint8_t,
                              std::uint16_t, std::uint8_t>{on_traffic});
}

void SubframeClock::add(const Modem& modem) {
  radios_.emplace_back(modem.radio().GetPhy());
  modems_.push_back(&modem);
}

void SubframeClock::wake() { subframes_awake_ = lingering_subframes; }

// Just before each subframe, so that all the radios give it the same length.
void SubframeClock::tick() {
  if (!std::ranges::all_of(modems_, &Modem::settled)) wake();
  const std::chrono::milliseconds length = subframes_awake_ > 0 ? subframe : subframe_and_pause;
  if (subframes_awake_ > 0) --subframes_awake_;
  for (const ns3::Ptr<ns3::LtePhy>& radio : radios_) radio->SetTti(to_seconds(length));
  ns3::Simulator::Schedule(ns3::MilliSeconds(length.count()), &SubframeClock::tick, this);
}

}  // namespace notspot
