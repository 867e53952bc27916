// MQTT packets over one TCP connection.
#pragma once

#include <functional>
#include <memory>

#include "emulator/clock.h"
#include "emulator/mqtt/packet.h"
#include "emulator/transport.h"

namespace notspot::mqtt {

class Channel {
 public:
  // A handler may destroy the channel.
  struct Handlers {
    std::function<void()> opened;
    std::function<void(const Packet&)> received;
    std::function<void()> closed;  // Also on bytes that are not MQTT.
  };

  Channel(std::unique_ptr<Connection> connection, Handlers handlers);

  void send(const Packet& packet);
  Duration last_received() const { return last_received_; }

 private:
  void receive(std::string_view bytes);

  std::unique_ptr<Connection> connection_;
  std::shared_ptr<const Handlers> handlers_;
  Decoder decoder_;
  Duration last_received_ = simulated_now();
};

}  // namespace notspot::mqtt
