// An 802.15.4 radio that carries IPv4 packets inside IPv6, which 6LoWPAN compresses and fragments.
#pragma once

#include <ns3/lr-wpan-net-device.h>
#include <ns3/pcap-file-wrapper.h>
#include <ns3/sixlowpan-net-device.h>
#include <ns3/spectrum-channel.h>

#include <functional>
#include <map>
#include <vector>

#include "emulator/links/backbone.h"
#include "emulator/links/ns3_versions.h"

namespace notspot {

// Addresses on the air are link-local and follow from the short addresses, so that they compress
// to nothing and need no neighbour discovery.
class LowpanRadio {
 public:
  using ShortAddress = std::uint16_t;

  struct Handlers {
    std::function<void(ShortAddress from, const ns3::Ptr<ns3::Packet>&)> received;
    // Whether a frame was acknowledged in the end. Not called if the channel was never clear.
    std::function<void(bool acknowledged)> sent;
  };

  LowpanRadio(Backbone& backbone, const ns3::Ptr<ns3::Node>& node,
              const ns3::Ptr<ns3::SpectrumChannel>& channel, ShortAddress address,
              Handlers handlers);

  // Drops the packet if too much is waiting.
  void send(ShortAddress to, const ns3::Ptr<ns3::Packet>& packet);
  // An empty packet, for the sake of its acknowledgement.
  void poll(ShortAddress to);
  // Every frame that it sends or hears.
  void capture(const ns3::Ptr<ns3::PcapFileWrapper>& file);

 private:
  void send_in_ipv6(ShortAddress to, std::uint8_t protocol, const ns3::Ptr<ns3::Packet>& packet);
  void receive_frame(const ns3_wpan::McpsDataIndicationParams& frame,
                     const ns3::Ptr<ns3::Packet>& payload);
  void receive_packet(const ns3::Ptr<ns3::Packet>& packet, const ns3::Address& from) const;

  ns3::Ptr<ns3_wpan::LrWpanNetDevice> radio_ = ns3::CreateObject<ns3_wpan::LrWpanNetDevice>();
  ns3::Ptr<ns3::SixLowPanNetDevice> lowpan_ = ns3::CreateObject<ns3::SixLowPanNetDevice>();
  ShortAddress address_;
  Handlers handlers_;
  int waiting_frames_ = 0;
  // By sender: its sequence number and payload.
  std::map<ns3::Mac16Address, std::vector<std::uint8_t>> last_frame_;
  ns3::Ptr<ns3::PcapFileWrapper> capture_;
};

}  // namespace notspot
