// An MQTT broker: QoS 0 and 1, persistent sessions, retained messages, keep-alive and last wills.
#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <unordered_map>

#include "emulator/mqtt/in_flight.h"
#include "emulator/mqtt/subscriptions.h"

namespace notspot::mqtt {

// Why a connection ended without a DISCONNECT.
enum class Loss { closed, keep_alive_expired, taken_over };

struct BrokerBehaviour {
  // How long after a loss the will is published, if ever.
  std::function<std::optional<Duration>(Loss)> will_after = [](Loss) { return Duration::zero(); };
  // In place of that, by the client's id.
  std::map<std::string, std::function<std::optional<Duration>(Loss)>> will_after_for;
};

struct BrokerLimits {
  double messages_per_second = 0;  // Of all clients together, first come, first served.
  // A client with more messages waiting for their turn is thrown out, and refused for a while.
  std::size_t waiting_per_client = 0;
};

class Broker {
 public:
  Broker(Transport& transport, BrokerLimits limits, BrokerBehaviour behaviour);

 private:
  using PeerId = std::uint64_t;

  struct Session {
    std::optional<PeerId> peer;
    std::deque<Message> queued;
    InFlight in_flight;
  };

  struct Peer {
    std::unique_ptr<Channel> channel;
    std::optional<Connect> greeting;
    Timer deadline;
    std::size_t waiting = 0;
  };

  struct Work {
    Message message;
    std::optional<PeerId> awaited_by;
    PacketId id = 0;
  };

  void accept(std::unique_ptr<Connection> connection);
  void receive(PeerId id, const Packet& packet);
  void admit(PeerId id, const Connect& greeting);
  void subscribe(const std::string& client, const Subscribe& request);
  void take_in(PeerId id, const Publish& publish);
  void take_in(Work work);
  void work_off();
  void watch(PeerId id);
  void drop(PeerId id, Loss why);
  void route(const Message& message);
  void deliver(Session& session, Message message, int most_qos);
  void flush(Session& session);

  BrokerLimits limits_;
  BrokerBehaviour behaviour_;
  std::unordered_map<PeerId, Peer> peers_;
  std::unordered_map<std::string, Session> sessions_;
  Subscriptions subscriptions_;
  std::map<std::string, Duration> refused_until_;
  std::deque<Work> work_;
  double busy_until_ = -1e9;  // In seconds, since a message may take less than a microsecond.
  Timer next_work_;
  std::map<std::string, Message> retained_;
  PeerId next_peer_ = 0;
};

}  // namespace notspot::mqtt
