// All that differs between the versions of ns-3 that notspot is tested with: 3.37 and 3.43.
#pragma once

#include <ns3/energy-source.h>
#include <ns3/lr-wpan-mac.h>
#include <ns3/version-defines.h>
#include <ns3/wifi-helper.h>
#include <ns3/wifi-phy-state.h>

namespace notspot {

#if NS3_VERSION_MINOR >= 43
namespace ns3_energy = ns3::energy;
namespace ns3_wpan = ns3::lrwpan;
using WifiPhyState = ns3::WifiPhyState;
inline constexpr auto frame_acknowledged = ns3_wpan::MacStatus::SUCCESS;
inline constexpr auto channel_never_clear = ns3_wpan::MacStatus::CHANNEL_ACCESS_FAILURE;
template <class Callback>
using RoutingCallback = const Callback&;
// In metres. Its channel applies no loss, and so no outage, between two radios in the same place.
inline constexpr double mast_lift = 1.234e-7;
#else
namespace ns3_energy = ns3;
namespace ns3_wpan = ns3;
inline constexpr auto frame_acknowledged = ns3::IEEE_802_15_4_SUCCESS;
inline constexpr auto channel_never_clear = ns3::IEEE_802_15_4_CHANNEL_ACCESS_FAILURE;
template <class Callback>
using RoutingCallback = Callback;
inline constexpr double mast_lift = 0;
#endif

// EnablePcap keeps its file to itself, where nobody could see that a write failed.
struct RadioSniffer : ns3::WifiPhyHelper {
#if NS3_VERSION_MINOR >= 43
  static auto bind(auto sniff, const ns3::Ptr<ns3::PcapFileWrapper>& file) {
    const auto files = std::make_shared<PcapFilesInfo>("", ns3::PcapHelper::DLT_IEEE802_11_RADIO,
                                                       PcapCaptureType::PCAP_PER_PHY, nullptr);
    files->files[0] = file;
    return ns3::MakeBoundCallback(sniff, files, std::uint8_t{0});
  }
#else
  static auto bind(auto sniff, const ns3::Ptr<ns3::PcapFileWrapper>& file) {
    return ns3::MakeBoundCallback(sniff, file);
  }
#endif
  static auto of_sent(const ns3::Ptr<ns3::PcapFileWrapper>& file) {
    return bind(&PcapSniffTxEvent, file);
  }
  static auto of_heard(const ns3::Ptr<ns3::PcapFileWrapper>& file) {
    return bind(&PcapSniffRxEvent, file);
  }
};

}  // namespace notspot
