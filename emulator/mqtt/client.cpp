#include "emulator/mqtt/client.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace notspot::mqtt {
namespace {

constexpr Duration connect_timeout = std::chrono::seconds{5};

constexpr int subscription_refused = 0x80;

std::string_view meaning_of(std::uint8_t return_code) {
  constexpr std::array<std::string_view, 6> meanings{
      "accepted",           "unacceptable protocol version", "identifier rejected",
      "server unavailable", "bad user name or password",     "not authorised"};
  return return_code < meanings.size() ? meanings.at(return_code) : "unknown";
}

// The software could not be tried, so this must not pass for a defect of it.
void require_granted(const std::string& client, const SessionRequest& request,
                     const SubAck& answer) {
  for (std::size_t i = 0; i < std::min(answer.granted_qos.size(), request.subscriptions.size());
       ++i)
    if (answer.granted_qos[i] == subscription_refused)
      throw std::runtime_error{
          fmt::format("the broker refused the subscription of the built-in client '{}' to '{}'; "
                      "let it read that "
                      "topic",
                      client, request.subscriptions[i].filter)};
}

template <class Handler, class... Arguments>
void call_if_set(const Handler& handler, const Arguments&... arguments) {
  if (handler) handler(arguments...);
}

}  // namespace

Client::Client(Transport& transport, InFlight& in_flight, Settings settings, Handlers handlers)
    : transport_{transport},
      in_flight_{in_flight},
      settings_{std::move(settings)},
      handlers_{std::move(handlers)} {
  timer_.start(Duration::zero(), [this] { connect(); });
}

void Client::connect() {
  channel_ = std::make_unique<Channel>(
      transport_.connect(settings_.broker, port),
      Channel::Handlers{.opened = [this] { greet(); },
                        .received = [this](const Packet& packet) { receive(packet); },
                        .closed = [this] { give_up(Failure::socket_error); }});
  timer_.start(connect_timeout, [this] { give_up(Failure::timeout); });
}

void Client::greet() {
  const auto seconds = std::chrono::duration_cast<std::chrono::seconds>(settings_.keep_alive);
  request_ = settings_.request(ever_connected_);
  channel_->send(Connect{.client_id = settings_.client_id,
                         .clean_session = request_.clean,
                         .keep_alive_seconds = static_cast<std::uint16_t>(seconds.count()),
                         .will = settings_.will});
  timer_.start(settings_.keep_alive, [this] { give_up(Failure::timeout); });
}

void Client::receive(const Packet& packet) {
  if (const auto* answer = std::get_if<ConnAck>(&packet)) {
    begin_session(*answer);
  } else if (const auto* incoming = std::get_if<Publish>(&packet)) {
    call_if_set(handlers_.received, incoming->message);
    if (incoming->message.qos > 0) channel_->send(PubAck{incoming->id});
  } else if (const auto* ack = std::get_if<PubAck>(&packet)) {
    if (in_flight_.acknowledge(ack->id)) call_if_set(handlers_.acknowledged);
  } else if (const auto* granted = std::get_if<SubAck>(&packet)) {
    require_granted(settings_.client_id, request_, *granted);
  } else if (std::holds_alternative<PingResp>(packet)) {
    awaiting_ping_ = false;
  }
}

void Client::begin_session(const ConnAck& answer) {
  // A broker may be unavailable for a while, as it starts or is overloaded.
  if (answer.return_code == server_unavailable &&
      (!settings_.real_broker || ever_connected_ || failures_ < 3))
    return give_up(Failure::socket_error);
  if (answer.return_code != 0)
    throw std::runtime_error{fmt::format(
        "the broker refused the built-in client '{}' with CONNACK code {} ({}); it must admit "
        "MQTT 3.1.1 clients that give no user name",
        settings_.client_id, answer.return_code, meaning_of(answer.return_code))};
  connected_ = ever_connected_ = true;
  awaiting_ping_ = false;
  failures_ = 0;
  // First, so that whoever hears from this client can count on its listening.
  if (!request_.subscriptions.empty())
    channel_->send(Subscribe{in_flight_.take_id(), request_.subscriptions});
  in_flight_.send_again(*channel_);
  keep_alive();
  call_if_set(handlers_.connected);
}

// As paho does, it pings once every keep-alive, busy or not, and allows as long for the answer.
void Client::keep_alive() {
  timer_.start(settings_.keep_alive, [this] {
    if (std::exchange(awaiting_ping_, true)) return give_up(Failure::timeout);
    channel_->send(PingReq{});
    keep_alive();
  });
}

void Client::give_up(Failure why) {
  channel_.reset();
  const bool was_connected = std::exchange(connected_, false);
  if (!was_connected) ++failures_;
  timer_.start(settings_.pause(failures_), [this] { connect(); });
  call_if_set(was_connected ? handlers_.lost : handlers_.attempt_failed, why);
}

}  // namespace notspot::mqtt
