#include "emulator/mqtt/channel.h"

namespace notspot::mqtt {

Channel::Channel(std::unique_ptr<Connection> connection, Handlers handlers)
    : connection_{std::move(connection)},
      handlers_{std::make_shared<Handlers>(std::move(handlers))} {
  connection_->handle(
      {handlers_->opened, [this](std::string_view bytes) { receive(bytes); }, handlers_->closed});
}

void Channel::send(const Packet& packet) { connection_->send(encode(packet)); }

void Channel::receive(std::string_view bytes) {
  // Once this copy is the only one, a handler has destroyed the channel.
  const std::shared_ptr<const Handlers> handlers = handlers_;
  decoder_.feed(bytes);
  while (handlers.use_count() > 1) {
    std::optional<Packet> packet;
    try {
      packet = decoder_.next();
    } catch (const ProtocolError&) {
      return handlers->closed();
    }
    if (!packet) return;
    last_received_ = simulated_now();
    handlers->received(*packet);
  }
}

}  // namespace notspot::mqtt
