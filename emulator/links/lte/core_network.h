// ns-3's evolved packet core, as a carrier of any IPv4 packet to and from a subscriber.
#pragma once

#include <ns3/epc-pgw-application.h>
#include <ns3/point-to-point-epc-helper.h>

#include <map>

#include "emulator/links/tunnel.h"

namespace notspot {

// ns-3's packet gateway knows one address for each subscriber, and no subnet behind it. So every
// address is made known as it is used, and packets leave for the subscriber's tunnel.
class CoreNetwork {
 public:
  CoreNetwork();

  ns3::Ptr<ns3::EpcHelper> helper() const { return helper_; }

  void send_down(std::uint64_t imsi, const ns3::Ptr<ns3::Packet>& packet) const;
  // Should `packet` arrive from the air, it will leave by `tunnel`.
  void expect(const ns3::Ptr<ns3::Packet>& packet, const Tunnel& tunnel);

 private:
  void leave(const ns3::Ptr<const ns3::Packet>& packet) const;

  ns3::Ptr<ns3::PointToPointEpcHelper> helper_;
  ns3::Ptr<ns3::EpcPgwApplication> packet_gateway_;
  std::map<ns3::Ipv4Address, const Tunnel*> tunnel_of_source_;
};

}  // namespace notspot
