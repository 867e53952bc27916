// Joins a sandbox to its device's ns-3 node, which becomes its router.
#pragma once

#include <ns3/ptr.h>

#include <cstdint>
#include <functional>

#include "emulator/network.h"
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

 private:
  Wire& wire_;
  ns3::Ptr<ns3::VirtualNetDevice> device_;
};

}  // namespace notspot
