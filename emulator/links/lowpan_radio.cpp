#include "emulator/links/lowpan_radio.h"

#include <netinet/in.h>
#include <ns3/ipv6-header.h>
#include <ns3/ipv6-l3-protocol.h>
#include <ns3/lr-wpan-csmaca.h>
#include <ns3/lr-wpan-spectrum-value-helper.h>
#include <ns3/mobility-model.h>
#include <ns3/node.h>
#include <ns3/simulator.h>

#include <array>

#include "emulator/links/trace_source.h"
#include "model/radio_budget.h"

namespace notspot {
namespace {

constexpr std::uint16_t pan_id = 0x0abc;
constexpr int most_waiting_frames = 128;  // About a second of the air.

ns3::Mac16Address mac_address(LowpanRadio::ShortAddress address) {
  const std::array<std::uint8_t, 2> bytes{static_cast<std::uint8_t>(address >> 8),
                                          static_cast<std::uint8_t>(address)};
  ns3::Mac16Address mac;
  mac.CopyFrom(bytes.data());
  return mac;
}

// Above its MAC, ns-3 pads a short address to 48 bits.
ns3::Mac48Address padded_address(LowpanRadio::ShortAddress address) {
  std::array<std::uint8_t, 6> bytes{0x02};
  mac_address(address).CopyTo(&bytes[4]);
  ns3::Mac48Address mac;
  mac.CopyFrom(bytes.data());
  return mac;
}

ns3::Ipv6Address link_local_address(LowpanRadio::ShortAddress address) {
  return ns3::Ipv6Address::MakeAutoconfiguredLinkLocalAddress(mac_address(address));
}

// One lost frame loses its whole packet. ns-3 drops a frame at its first failure to get the
// channel, so it looks at the channel as often as eight attempts of five looks would. With the
// standard's default backoff, one busy sender would keep the channel from all others.
void make_patient(const ns3_wpan::LrWpanNetDevice& radio) {
  radio.GetMac()->SetMacMaxFrameRetries(7);
  radio.GetCsmaCa()->SetMacMaxCSMABackoffs(8 * 5 - 1);
  radio.GetCsmaCa()->SetMacMaxBE(6);
  radio.GetCsmaCa()->SetMacMinBE(4);
}

}  // namespace

LowpanRadio::LowpanRadio(Backbone& backbone, const ns3::Ptr<ns3::Node>& node,
                         const ns3::Ptr<ns3::SpectrumChannel>& channel, ShortAddress address,
                         Handlers handlers)
    : address_{address}, handlers_{std::move(handlers)} {
  radio_->SetChannel(channel);
  node->AddDevice(radio_);
  node->AddDevice(lowpan_);
  lowpan_->SetNetDevice(radio_);
  make_patient(*radio_);

  const ns3::Ptr<ns3_wpan::LrWpanPhy> phy = radio_->GetPhy();
  phy->SetMobility(node->GetObject<ns3::MobilityModel>());
  phy->SetTxPowerSpectralDensity(ns3_wpan::LrWpanSpectrumValueHelper{}.CreateTxPowerSpectralDensity(
      lr_wpan_budget.transmit_dbm, phy->GetCurrentChannelNum()));

  const ns3::Ptr<ns3_wpan::LrWpanMac> mac = radio_->GetMac();
  mac->SetPanId(pan_id);
  mac->SetShortAddress(mac_address(address));
  // ns-3 draws the first sequence number from a stream that cannot be assigned.
  mac->m_macDsn = ns3::SequenceNumber8{static_cast<std::uint8_t>(address * 97)};
  backbone.assign_streams([&](std::int64_t first) { return phy->AssignStreams(first); });
  backbone.assign_streams(
      [&](std::int64_t first) { return radio_->GetCsmaCa()->AssignStreams(first); });
  backbone.assign_streams([&](std::int64_t first) { return lowpan_->AssignStreams(first); });

  for (const int change : {1, -1}) {
    connect_trace(*mac, change > 0 ? "MacTxEnqueue" : "MacTxDequeue",
                  ns3::Callback<void, ns3::Ptr<const ns3::Packet>>{
                      [this, change](const auto&) { waiting_frames_ += change; }});
  }
  mac->SetMcpsDataConfirmCallback(
      ns3_wpan::McpsDataConfirmCallback{[this](const ns3_wpan::McpsDataConfirmParams& result) {
        if (handlers_.sent && result.m_status != channel_never_clear)
          handlers_.sent(result.m_status == frame_acknowledged);
      }});
  mac->SetMcpsDataIndicationCallback(ns3_wpan::McpsDataIndicationCallback{
      [this](const auto& frame, const auto& payload) { receive_frame(frame, payload); }});
  lowpan_->SetReceiveCallback(ns3::NetDevice::ReceiveCallback{
      [this](const auto&, const auto& packet, auto, const ns3::Address& from) {
        receive_packet(packet->Copy(), from);
        return true;
      }});
}

void LowpanRadio::send(ShortAddress to, const ns3::Ptr<ns3::Packet>& packet) {
  if (waiting_frames_ < most_waiting_frames) send_in_ipv6(to, IPPROTO_IPIP, packet);
}

void LowpanRadio::poll(ShortAddress to) {
  if (waiting_frames_ == 0) send_in_ipv6(to, IPPROTO_NONE, ns3::Create<ns3::Packet>());
}

void LowpanRadio::send_in_ipv6(ShortAddress to, std::uint8_t protocol,
                               const ns3::Ptr<ns3::Packet>& packet) {
  ns3::Ipv6Header header;
  header.SetSource(link_local_address(address_));
  header.SetDestination(link_local_address(to));
  header.SetNextHeader(protocol);
  header.SetHopLimit(64);
  header.SetTrafficClass(0);
  header.SetFlowLabel(0);
  header.SetPayloadLength(static_cast<std::uint16_t>(packet->GetSize()));
  packet->AddHeader(header);
  lowpan_->Send(packet, padded_address(to), ns3::Ipv6L3Protocol::PROT_NUMBER);
}

void LowpanRadio::capture(const ns3::Ptr<ns3::PcapFileWrapper>& file) {
  capture_ = file;
  connect_trace(*radio_->GetMac(), "PromiscSniffer",
                ns3::Callback<void, ns3::Ptr<const ns3::Packet>>{
                    [this](const auto& frame) { capture_->Write(ns3::Simulator::Now(), frame); }});
}

// A frame comes again if its acknowledgement was lost. Unlike a real MAC, ns-3's hands both over.
void LowpanRadio::receive_frame(const ns3_wpan::McpsDataIndicationParams& frame,
                                const ns3::Ptr<ns3::Packet>& payload) {
  std::vector<std::uint8_t> bytes(1 + payload->GetSize(), frame.m_dsn);
  payload->CopyData(&bytes[1], payload->GetSize());
  if (std::exchange(last_frame_[frame.m_srcAddr], bytes) != bytes)
    radio_->McpsDataIndication(frame, payload);
}

void LowpanRadio::receive_packet(const ns3::Ptr<ns3::Packet>& packet,
                                 const ns3::Address& from) const {
  ns3::Ipv6Header header;
  packet->RemoveHeader(header);
  if (header.GetNextHeader() != IPPROTO_IPIP) return;
  std::array<std::uint8_t, 6> padded{};
  ns3::Mac48Address::ConvertFrom(from).CopyTo(padded.data());
  handlers_.received(static_cast<ShortAddress>(padded[4] << 8 | padded[5]), packet);
}

}  // namespace notspot
