// Joins a sandbox to its device's ns-3 node, which becomes its router.
#pragma once

#include <ns3/ptr.h>

#include <cstdint>
#include <functional>

#include "emulator/ip/ip_packet.h"
#include "emulator/network.h"
#include "emulator/programs/sandbox/interface.h"
#include "emulator/programs/sandbox/wire.h"

namespace ns3 {
class VirtualNetDevice;
}

namespace notspot {

class Bridge {
 public:
  // Says whether a packet to that address may enter the network.
  using Gate = std::function<bool(std::uint32_t destination)>;

  Bridge(Network& network, DeviceId device, Wire& wire);
  ~Bridge();

  // Passes what programs have sent to the node. The other way needs no call.
  void carry(const Gate& gate);
  // Makes the sandbox's eth0 what the device's Access now says.
  void follow_access(SandboxInterface& eth0);

 private:
  void take(PacketBytes bytes, const Gate& gate);
  void answer_as_first_hop(const IpPacket& packet);
  void move_gateway(std::uint32_t address);

  Network& network_;
  DeviceId id_;
  Access& access_;
  std::uint32_t interface_ = 0;  // The node's, towards the sandbox.
  std::uint32_t gateway_;
  Wire& wire_;
  ns3::Ptr<ns3::VirtualNetDevice> device_;
};

}  // namespace notspot
