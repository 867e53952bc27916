// An MQTT client, which connects again whenever it has lost the broker.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "emulator/mqtt/in_flight.h"

namespace notspot::mqtt {

// How a client learned that a connection, or an attempt at one, had failed.
enum class Failure { socket_error, timeout };

// What a client asks for as it connects.
struct SessionRequest {
  bool clean = false;
  std::vector<Subscription> subscriptions;
};

class Client {
 public:
  struct Settings {
    DeviceId broker = 0;
    std::string client_id;
    Duration keep_alive{};
    std::optional<Message> will;
    std::function<SessionRequest(bool reconnecting)> request;
    // The pause before the next attempt, given how many have failed since the last success.
    std::function<Duration(int failures)> pause;
    bool real_broker = false;  // One that stays unavailable from the start is badly set up.
  };

  // Each may be left empty.
  struct Handlers {
    std::function<void()> connected;
    std::function<void(Failure)> lost;
    std::function<void(Failure)> attempt_failed;
    std::function<void(const Message&)> received;
    std::function<void()> acknowledged;
  };

  // `in_flight` is the caller's, so that it can outlive the client as a file would.
  Client(Transport& transport, InFlight& in_flight, Settings settings, Handlers handlers);

  bool connected() const { return connected_; }
  bool connecting() const { return channel_ && !connected_; }
  // Only while connected.
  void publish(const Message& message) { in_flight_.send(*channel_, message); }

 private:
  void connect();
  void greet();
  void receive(const Packet& packet);
  void begin_session(const ConnAck& answer);
  void keep_alive();
  void give_up(Failure why);

  Transport& transport_;
  InFlight& in_flight_;
  Settings settings_;
  Handlers handlers_;
  std::unique_ptr<Channel> channel_;
  SessionRequest request_;
  bool connected_ = false;
  bool ever_connected_ = false;
  bool awaiting_ping_ = false;
  int failures_ = 0;
  Timer timer_;  // The next attempt, or this one's deadline, or the keep-alive.
};

}  // namespace notspot::mqtt
