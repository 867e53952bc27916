#include "emulator/builtin/device_app.h"

#include <fmt/core.h>

#include <cmath>

namespace notspot::builtin {

DeviceApp::DeviceApp(Setup setup, Transport& transport, Recorder recorder)
    : setup_{std::move(setup)},
      recorder_{std::move(recorder)},
      sensor_{derive_seed(setup_.seed, "sensor")},
      jitter_{derive_seed(setup_.seed, "jitter")},
      client_{transport, client_settings(), client_handlers()} {}

mqtt::Client::Settings DeviceApp::client_settings() {
  return {.broker = setup_.broker,
          .client_id = setup_.name,
          .keep_alive = setup_.settings.keep_alive,
          .will = status_message(setup_.name, false),
          .pause = [this](int failures) { return reconnect_pause(failures); }};
}

mqtt::Client::Handlers DeviceApp::client_handlers() {
  mqtt::Client::Handlers handlers;
  handlers.connected = [this] {
    show(true);
    client_.publish(status_message(setup_.name, true));
    setup_.behaviour.before_replay(outbox_);
    send_pending();
  };
  handlers.lost = [this] {
    show(false);
    outbox_.retire_live();
  };
  handlers.attempt_failed = [this] {
    show(false);
    setup_.behaviour.after_failed_attempt(outbox_);
  };
  handlers.delivered = [this](const mqtt::Message& message) {
    if (message.topic.starts_with(readings_topic)) --readings_in_flight_;
    if (message.qos > 0) send_pending();
  };
  return handlers;
}

// Jitter keeps devices that left together from coming back together.
Duration DeviceApp::reconnect_pause(int failures) {
  constexpr double longest_seconds = 1e9;
  const AppSettings& settings = setup_.settings;
  const double doubled =
      std::min(std::ldexp(to_seconds(settings.reconnect_min), failures), longest_seconds);
  const Duration pause = setup_.behaviour.back_off(from_seconds(doubled), settings.reconnect_max);
  return from_seconds(to_seconds(pause) * (0.8 + 0.4 * jitter_.uniform()));
}

// A device's clock is not in step with the process, so each timer starts at a random phase.
void DeviceApp::start() {
  const auto phase = [this](Duration period) {
    return from_seconds(to_seconds(period) * sensor_.uniform());
  };
  sampling_.start(phase(setup_.settings.sample), [this] { sample(); });
  if (setup_.settings.transaction_steps > 0)
    transacting_.start(phase(setup_.settings.transaction_pace), [this] { transact(); });
}

void DeviceApp::sample() {
  sampling_.start(setup_.settings.sample, [this] { sample(); });
  const Reading reading{++readings_made_, fmt::format("{}", 1000 + sensor_.below(9000))};
  recorder_.record(events::produced, {Field::text("id", std::to_string(reading.id)),
                                      Field::json("value", reading.value)});
  if (outbox_.readings() + readings_in_flight_ < setup_.settings.cache)
    submit({outbox_.take_serial(), reading});
}

void DeviceApp::transact() {
  transacting_.start(setup_.settings.transaction_pace, [this] { transact(); });
  const std::int64_t of = setup_.settings.transaction_steps;
  const std::int64_t made = transaction_steps_made_++;
  submit({outbox_.take_serial(), TransactionStep{made / of + 1, made % of + 1, of}});
}

void DeviceApp::submit(Upload upload) {
  setup_.behaviour.enqueue(outbox_, std::move(upload), client_.connected());
  send_pending();
}

void DeviceApp::send_pending() {
  while (client_.connected() && !pacing_.pending() &&
         client_.unacknowledged() < setup_.settings.in_flight) {
    const std::optional<Upload> upload = outbox_.take();
    if (!upload) return;
    const bool is_reading = std::holds_alternative<Reading>(upload->content);
    if (is_reading) ++readings_in_flight_;
    client_.publish(upload_message(setup_.name, *upload, setup_.settings.qos));
    if (const Duration gap = setup_.behaviour.send_gap(outbox_);
        is_reading && gap > Duration::zero())
      pacing_.start(gap, [this] { send_pending(); });
  }
}

void DeviceApp::show(bool online) {
  if (shown_online_ == online || !setup_.behaviour.shows_state(online, client_.unacknowledged()))
    return;
  shown_online_ = online;
  recorder_.record(events::told_user, {Field::text("state", state_name(online))});
}

}  // namespace notspot::builtin
