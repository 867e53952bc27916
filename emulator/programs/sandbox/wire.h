// The IPv4 packets that leave and enter a sandbox.
#pragma once

#include <cstdint>
#include <functional>
#include <span>

#include "base/system/descriptor.h"

namespace notspot {

using PacketBytes = std::span<const std::uint8_t>;

class Wire {
 public:
  // Takes the packet socket that furnish_network made.
  explicit Wire(Descriptor socket);
  ~Wire();
  Wire(const Wire&) = delete;
  Wire& operator=(const Wire&) = delete;

  int descriptor() const { return socket_.get(); }

  // Passes on the packets that are waiting.
  void receive(const std::function<void(PacketBytes)>& take);
  void send(PacketBytes packet);
  // Without one, eth0 says that it has none, and what is sent to it vanishes.
  void set_carrier(bool on);

  // How many packets were lost here, where the emulated network did not mean it.
  std::size_t dropped();

 private:
  Descriptor socket_;
  int interface_ = 0;
  bool carrier_ = true;
  std::uint8_t* ring_ = nullptr;
  std::size_t next_slot_ = 0;
  std::size_t dropped_ = 0;
};

}  // namespace notspot
