// An MQTT broker: QoS 0 and 1, persistent sessions, retained messages, keep-alive and last wills.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>

#include "emulator/mqtt/in_flight.h"

namespace notspot::mqtt {

// Why a connection ended without a DISCONNECT.
enum class Loss { closed, keep_alive_expired, taken_over };

struct BrokerBehaviour {
  std::function<bool(Loss)> publishes_will = [](Loss) { return true; };
};

class Broker {
 public:
  Broker(Transport& transport, BrokerBehaviour behaviour);

 private:
  using PeerId = std::uint64_t;

  struct Session {
    std::optional<PeerId> peer;
    std::map<std::string, int> qos_of_filter;
    std::deque<Message> queued;
    InFlight in_flight;
  };

  struct Peer {
    std::unique_ptr<Channel> channel;
    std::optional<Connect> greeting;
    Timer deadline;
  };

  void accept(std::unique_ptr<Connection> connection);
  void receive(PeerId id, const Packet& packet);
  void admit(PeerId id, const Connect& greeting);
  void subscribe(Session& session, const Subscribe& request);
  void watch(PeerId id);
  void drop(PeerId id, Loss why);
  void route(const Message& message);
  void deliver(Session& session, Message message, int most_qos);
  void flush(Session& session);

  BrokerBehaviour behaviour_;
  std::map<PeerId, Peer> peers_;
  std::map<std::string, Session> sessions_;
  std::map<std::string, Session*> subscribers_;  // The few sessions that routing must look at.
  std::map<std::string, Message> retained_;
  PeerId next_peer_ = 0;
};

}  // namespace notspot::mqtt
