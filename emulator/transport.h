// TCP as software on a device sees it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string_view>
#include <utility>

#include "model/process.h"

namespace notspot {

class Network;

// A handler may destroy its connection. None is called after that.
struct ConnectionHandlers {
  std::function<void()> opened;
  std::function<void(std::string_view bytes)> received;
  std::function<void()> closed;  // Refused, reset, timed out, or ended by the other side.
};

// Destroying one resets it, so that nothing unsent can arrive after its successor's data.
class Connection {
 public:
  virtual ~Connection() = default;
  virtual void handle(ConnectionHandlers handlers) = 0;
  virtual void send(std::string_view bytes) = 0;
};

class Transport {
 public:
  using Accept = std::function<void(std::unique_ptr<Connection>)>;

  virtual ~Transport() = default;
  virtual std::unique_ptr<Connection> connect(DeviceId to, std::uint16_t port) = 0;
  virtual void listen(std::uint16_t port, Accept accept) = 0;
};

// Which of a device's two addresses connections go to.
enum class Peers { built_in, programs };

// ns-3's TCP on the device's node.
std::unique_ptr<Transport> make_tcp_transport(const Network& network, DeviceId device, Peers peers);

// Two ends of a connection within one device, which needs no network.
std::pair<std::unique_ptr<Connection>, std::unique_ptr<Connection>> make_local_connection();

}  // namespace notspot
