// An MQTT client with a persistent session, which connects again whenever it has lost the broker.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "emulator/mqtt/in_flight.h"

namespace notspot::mqtt {

class Client {
 public:
  struct Settings {
    DeviceId broker = 0;
    std::string client_id;
    Duration keep_alive{};
    std::optional<Message> will;
    std::vector<Subscription> subscriptions;
    // The pause before the next attempt, given how many have failed since the last success.
    std::function<Duration(int failures)> pause;
  };

  // Each may be left empty.
  struct Handlers {
    std::function<void()> connected;
    std::function<void()> lost;
    std::function<void()> attempt_failed;
    std::function<void(const Message&)> received;
    std::function<void(const Message&)> delivered;  // Acknowledged; at QoS 0, merely sent.
  };

  Client(Transport& transport, Settings settings, Handlers handlers);

  bool connected() const { return connected_; }
  std::size_t unacknowledged() const { return in_flight_.size(); }
  // Only while connected.
  void publish(const Message& message);

 private:
  void connect();
  void greet();
  void receive(const Packet& packet);
  void begin_session(const ConnAck& answer);
  void keep_alive();
  void give_up();

  Transport& transport_;
  Settings settings_;
  Handlers handlers_;
  std::unique_ptr<Channel> channel_;
  InFlight in_flight_;
  bool connected_ = false;
  bool subscribed_ = false;
  bool awaiting_ping_ = false;
  int failures_ = 0;
  Timer timer_;  // The next attempt, or this one's deadline, or the keep-alive.
};

}  // namespace notspot::mqtt
