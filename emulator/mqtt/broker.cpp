#include "emulator/mqtt/broker.h"

namespace notspot::mqtt {
namespace {

constexpr Duration greeting_timeout = std::chrono::seconds{60};
constexpr Duration ban = std::chrono::minutes{1};
constexpr std::size_t most_in_flight = 100;

}  // namespace

Broker::Broker(Transport& transport, BrokerLimits limits, BrokerBehaviour behaviour)
    : limits_{limits}, behaviour_{std::move(behaviour)} {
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
    take_in(id, *incoming);
  } else if (const auto* ack = std::get_if<PubAck>(&packet)) {
    session.in_flight.acknowledge(ack->id);
    flush(session);
  } else if (const auto* request = std::get_if<Subscribe>(&packet)) {
    subscribe(peer.greeting->client_id, *request);
  } else if (std::holds_alternative<PingReq>(packet)) {
    peer.channel->send(PingResp{});
  } else {
    if (std::holds_alternative<Disconnect>(packet)) peer.greeting->will.reset();
    drop(id, Loss::closed);
  }
}

void Broker::admit(PeerId id, const Connect& greeting) {
  const std::string& client = greeting.client_id;
  if (const auto until = refused_until_.find(client);
      until != refused_until_.end() && simulated_now() < until->second)
    return peers_.at(id).channel->send(ConnAck{false, server_unavailable});
  if (const auto old = sessions_.find(client); old != sessions_.end() && old->second.peer)
    drop(*old->second.peer, Loss::taken_over);
  const bool present = sessions_.contains(client) && !greeting.clean_session;
  if (greeting.clean_session && sessions_.erase(client) > 0) subscriptions_.remove(client);
  Session& session = sessions_[client];
  session.peer = id;

  Peer& peer = peers_.at(id);
  peer.greeting = greeting;
  peer.channel->send(ConnAck{present});
  session.in_flight.send_again(*peer.channel);
  flush(session);
  peer.deadline.cancel();
  if (greeting.keep_alive_seconds > 0) watch(id);
}

void Broker::subscribe(const std::string& client, const Subscribe& request) {
  Session& session = sessions_.at(client);
  SubAck answer{request.id};
  for (Subscription wanted : request.subscriptions) {
    answer.granted_qos.push_back(wanted.qos = std::min(wanted.qos, 1));
    subscriptions_.add(client, wanted);
  }
  peers_.at(*session.peer).channel->send(answer);
  for (const Subscription& wanted : request.subscriptions) {
    const auto [first, last] = has_wildcard(wanted.filter)
                                   ? std::pair{retained_.begin(), retained_.end()}
                                   : retained_.equal_range(wanted.filter);
    for (auto kept = first; kept != last; ++kept)
      if (topic_matches(wanted.filter, kept->first)) deliver(session, kept->second, wanted.qos);
  }
}

void Broker::take_in(PeerId id, const Publish& publish) {
  if (publish.message.qos == 0) return take_in({publish.message});
  Peer& peer = peers_.at(id);
  if (++peer.waiting <= limits_.waiting_per_client)
    return take_in({publish.message, id, publish.id});
  refused_until_[peer.greeting->client_id] = simulated_now() + ban;
  drop(id, Loss::closed);
}

void Broker::take_in(Work work) {
  work_.push_back(std::move(work));
  if (next_work_.pending()) return;
  busy_until_ = std::max(busy_until_, to_seconds(simulated_now()));
  work_off();
}

void Broker::work_off() {
  for (; !work_.empty(); work_.pop_front()) {
    if (const Duration wait = from_seconds(busy_until_) - simulated_now(); wait > Duration::zero())
      return next_work_.start(wait, [this] { work_off(); });
    busy_until_ += 1 / limits_.messages_per_second;
    const Work& work = work_.front();
    route(work.message);
    const auto sender = work.awaited_by ? peers_.find(*work.awaited_by) : peers_.end();
    if (sender == peers_.end()) continue;
    --sender->second.waiting;
    sender->second.channel->send(PubAck{work.id});
  }
}

// A client is gone after one and a half keep-alives of silence. Like mosquitto 2.0, the broker
// looks for such clients only every six seconds.
void Broker::watch(PeerId id) {
  Peer& peer = peers_.at(id);
  const Duration allowed = std::chrono::milliseconds{1500} * peer.greeting->keep_alive_seconds;
  using Sweeps = std::chrono::duration<std::int64_t, std::ratio<6>>;
  const Duration left =
      std::chrono::ceil<Sweeps>(peer.channel->last_received() + allowed) - simulated_now();
  if (left <= Duration::zero()) return drop(id, Loss::keep_alive_expired);
  peer.deadline.start(left, [this, id] { watch(id); });
}

void Broker::drop(PeerId id, Loss why) {
  const std::optional<Connect> greeting = std::move(peers_.at(id).greeting);
  peers_.erase(id);
  if (!greeting) return;
  sessions_.at(greeting->client_id).peer.reset();
  if (greeting->clean_session) {
    subscriptions_.remove(greeting->client_id);
    sessions_.erase(greeting->client_id);
  }
  const auto own = behaviour_.will_after_for.find(greeting->client_id);
  const std::optional<Duration> delay =
      own == behaviour_.will_after_for.end() ? behaviour_.will_after(why) : own->second(why);
  if (!greeting->will || !delay) return;
  // It queues behind the client's own last messages.
  if (*delay == Duration::zero()) return take_in({*greeting->will});
  schedule_at(simulated_now() + *delay, [this, will = *greeting->will] { take_in({will}); });
}

void Broker::route(const Message& message) {
  if (message.retain && message.payload.empty()) retained_.erase(message.topic);
  if (message.retain && !message.payload.empty()) retained_[message.topic] = message;
  Message forwarded = message;
  forwarded.retain = false;
  for (const auto& [client, qos] : subscriptions_.of(message.topic))
    deliver(sessions_.at(client), forwarded, qos);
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
