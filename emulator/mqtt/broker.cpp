#include "emulator/mqtt/broker.h"

namespace notspot::mqtt {
namespace {

constexpr Duration greeting_timeout = std::chrono::seconds{60};
constexpr std::size_t most_in_flight = 100;

}  // namespace

Broker::Broker(Transport& transport, BrokerBehaviour behaviour) : behaviour_{std::move(behaviour)} {
  transport.listen(
      port, [this](std::unique_ptr<Connection> connection) { accept(std::move(connection)); });
}

void Broker::accept(std::unique_ptr<Connection> connection) {
  const PeerId id = next_peer_++;
  Peer& peer = peers_[id];
  peer.channel = std::make_unique<Channel>(
      std::move(connection),
      Channel::Handlers{.received = [this, id](const Packet& packet) { receive(id, packet); },
                        .closed = [this, id] { drop(id, Loss::closed); }});
  peer.deadline.start(greeting_timeout, [this, id] { drop(id, Loss::closed); });
}

void Broker::receive(PeerId id, const Packet& packet) {
  Peer& peer = peers_.at(id);
  // CONNECT comes first, and only once.
  const auto* greeting = std::get_if<Connect>(&packet);
  if ((greeting != nullptr) == peer.greeting.has_value()) return drop(id, Loss::closed);
  if (greeting) return admit(id, *greeting);

  Session& session = sessions_.at(peer.greeting->client_id);
  if (const auto* incoming = std::get_if<Publish>(&packet)) {
    route(incoming->message);
    if (incoming->message.qos > 0) peer.channel->send(PubAck{incoming->id});
  } else if (const auto* ack = std::get_if<PubAck>(&packet)) {
    session.in_flight.acknowledge(ack->id);
    flush(session);
  } else if (const auto* request = std::get_if<Subscribe>(&packet)) {
    subscribers_[peer.greeting->client_id] = &session;
    subscribe(session, *request);
  } else if (std::holds_alternative<PingReq>(packet)) {
    peer.channel->send(PingResp{});
  } else {
    if (std::holds_alternative<Disconnect>(packet)) peer.greeting->will.reset();
    drop(id, Loss::closed);
  }
}

void Broker::admit(PeerId id, const Connect& greeting) {
  const std::string& client = greeting.client_id;
  if (const auto old = sessions_.find(client); old != sessions_.end() && old->second.peer)
    drop(*old->second.peer, Loss::taken_over);
  const bool present = sessions_.contains(client) && !greeting.clean_session;
  Session& session = sessions_[client];
  if (!present) session = {};
  session.peer = id;

  Peer& peer = peers_.at(id);
  peer.greeting = greeting;
  peer.channel->send(ConnAck{present});
  session.in_flight.send_again(*peer.channel);
  flush(session);
  peer.deadline.cancel();
  if (greeting.keep_alive_seconds > 0) watch(id);
}

void Broker::subscribe(Session& session, const Subscribe& request) {
  SubAck answer{request.id};
  for (const Subscription& wanted : request.subscriptions)
    answer.granted_qos.push_back(session.qos_of_filter[wanted.filter] = std::min(wanted.qos, 1));
  peers_.at(*session.peer).channel->send(answer);
  for (const Subscription& wanted : request.subscriptions)
    for (const auto& [topic, message] : retained_)
      if (topic_matches(wanted.filter, topic)) deliver(session, message, wanted.qos);
}

// A client is gone after one and a half keep-alives of silence.
void Broker::watch(PeerId id) {
  Peer& peer = peers_.at(id);
  const Duration allowed = std::chrono::milliseconds{1500} * peer.greeting->keep_alive_seconds;
  const Duration left = peer.channel->last_received() + allowed - simulated_now();
  if (left <= Duration::zero()) return drop(id, Loss::keep_alive_expired);
  peer.deadline.start(left, [this, id] { watch(id); });
}

void Broker::drop(PeerId id, Loss why) {
  const std::optional<Connect> greeting = std::move(peers_.at(id).greeting);
  peers_.erase(id);
  if (!greeting) return;
  sessions_.at(greeting->client_id).peer.reset();
  if (greeting->clean_session) {
    subscribers_.erase(greeting->client_id);
    sessions_.erase(greeting->client_id);
  }
  if (greeting->will && behaviour_.publishes_will(why)) route(*greeting->will);
}

void Broker::route(const Message& message) {
  if (message.retain && message.payload.empty()) retained_.erase(message.topic);
  if (message.retain && !message.payload.empty()) retained_[message.topic] = message;
  Message forwarded = message;
  forwarded.retain = false;
  for (const auto& [client, session] : subscribers_) {
    int most_qos = -1;
    for (const auto& [filter, qos] : session->qos_of_filter)
      if (topic_matches(filter, message.topic)) most_qos = std::max(most_qos, qos);
    if (most_qos >= 0) deliver(*session, forwarded, most_qos);
  }
}

void Broker::deliver(Session& session, Message message, int most_qos) {
  message.qos = std::min(message.qos, most_qos);
  if (message.qos > 0 || session.peer) session.queued.push_back(std::move(message));
  flush(session);
}

void Broker::flush(Session& session) {
  while (session.peer && !session.queued.empty() && session.in_flight.size() < most_in_flight) {
    session.in_flight.send(*peers_.at(*session.peer).channel, std::move(session.queued.front()));
    session.queued.pop_front();
  }
}

}  // namespace notspot::mqtt
