#include "emulator/builtin/device_app.h"

#include <fmt/core.h>

#include <cmath>

namespace notspot::builtin {

DeviceApp::DeviceApp(Setup setup, Transport& transport, Recorder recorder)
    : setup_{std::move(setup)},
      transport_{transport},
      recorder_{std::move(recorder)},
      sensor_{derive_seed(setup_.seed, "sensor")},
      jitter_{derive_seed(setup_.seed, "jitter")} {
  boot();
}

void DeviceApp::boot() {
  client_.emplace(transport_, storage_.in_flight, client_settings(), client_handlers());
}

mqtt::Client::Settings DeviceApp::client_settings() {
  return {.broker = setup_.broker,
          .client_id = setup_.name,
          .keep_alive = setup_.settings.keep_alive,
          .will = status_message(setup_.name, false),
          .request =
              [this](bool reconnecting) {
                // Every command counts, but only the latest setting.
                mqtt::SessionRequest request;
                if (setup_.settings.command_every)
                  request.subscriptions.push_back({command_message(setup_.name, 0).topic, 1});
                if (setup_.settings.setting_every)
                  request.subscriptions.push_back({setting_message(setup_.name, 0).topic, 0});
                if (reconnecting) setup_.behaviour.before_reconnecting(request);
                return request;
              },
          .pause = [this](int failures) { return reconnect_pause(failures); },
          .real_broker = setup_.settings.real_broker.has_value()};
}

mqtt::Client::Handlers DeviceApp::client_handlers() {
  mqtt::Client::Handlers handlers;
  handlers.connected = [this] {
    note_memory(true);
    report(std::nullopt);
    client_->publish(status_message(setup_.name, true));
    run(setup_.behaviour.before_replay);
    send_pending();
  };
  handlers.lost = [this](mqtt::Failure why) {
    report(why);
    run(setup_.behaviour.after_loss);
    storage_.outbox.retire_live();
  };
  handlers.attempt_failed = [this](mqtt::Failure why) {
    report(why);
    run(setup_.behaviour.after_failed_attempt);
  };
  handlers.received = [this](const mqtt::Message& message) { obey(message); };
  handlers.acknowledged = [this] { send_pending(); };
  return handlers;
}

Duration DeviceApp::reconnect_pause(int failures) {
  constexpr double longest_seconds = 1e9;
  const AppSettings& settings = setup_.settings;
  const double doubled =
      std::min(std::ldexp(to_seconds(settings.reconnect_min), failures), longest_seconds);
  const Duration pause = setup_.behaviour.back_off(from_seconds(doubled), settings.reconnect_max);
  const double jitter = setup_.behaviour.jitter;
  return from_seconds(to_seconds(pause) * (1 - jitter + 2 * jitter * jitter_.uniform()));
}

// A device's clock is not in step with the process, so each timer starts at a random phase.
void DeviceApp::start() {
  const auto phase = [this](Duration period) {
    return from_seconds(to_seconds(period) * sensor_.uniform());
  };
  recorder_.record(events::sampling_starts,
                   {Field::json("every", format_seconds(setup_.settings.sample))});
  sampling_.start(phase(setup_.settings.sample), [this] { sample(); });
  if (setup_.settings.transaction_steps > 0)
    transacting_.start(phase(setup_.settings.transaction_pace), [this] { transact(); });
}

void DeviceApp::restart(Duration down) {
  note_memory(true);
  recorder_.record(events::restart);
  recorder_.record(events::sampling_stops);
  for (Timer* timer : {&sampling_, &transacting_, &pacing_}) timer->cancel();
  client_.reset();
  shown_online_.reset();
  storage_.outbox.retire_live();
  run(setup_.behaviour.after_restart);
  booting_.start(down, [this] {
    boot();
    start();
  });
}

void DeviceApp::sample() {
  sampling_.start(setup_.settings.sample, [this] { sample(); });
  if (!setup_.behaviour.samples(client_->connecting())) return;
  const Reading reading{++storage_.readings_made, fmt::format("{}", 1000 + sensor_.below(9000))};
  recorder_.record(events::produced, {Field::text("id", std::to_string(reading.id)),
                                      Field::json("value", reading.value)});
  // At most once means no queue, as in paho.
  if (setup_.settings.qos == 0 && !client_->connected()) return;
  if (storage_.readings_held() < setup_.settings.cache) submit(reading);
}

void DeviceApp::transact() {
  transacting_.start(setup_.settings.transaction_pace, [this] { transact(); });
  const std::int64_t of = setup_.settings.transaction_steps;
  const std::int64_t made = storage_.transaction_steps_made++;
  submit(TransactionStep{made / of + 1, made % of + 1, of});
}

void DeviceApp::submit(std::variant<Reading, TransactionStep> content) {
  Outbox& outbox = storage_.outbox;
  setup_.behaviour.enqueue(outbox, {outbox.take_serial(), std::move(content), simulated_now()},
                           client_->connected());
  note_memory(false);
  send_pending();
}

void DeviceApp::send_pending() {
  Outbox& outbox = storage_.outbox;
  while (client_->connected() && !pacing_.pending() &&
         storage_.in_flight.size() < setup_.behaviour.window(outbox, setup_.settings.in_flight)) {
    const std::optional<Upload> upload = outbox.take();
    if (!upload) return;
    client_->publish(upload_message(setup_.name, *upload, setup_.settings.qos));
    if (const Duration gap = setup_.behaviour.send_gap(outbox);
        upload->is_reading() && gap > Duration::zero())
      pacing_.start(gap, [this] { send_pending(); });
  }
}

// Both come in order, so one that is not newer has come before.
void DeviceApp::obey(const mqtt::Message& message) {
  const bool is_command = message.topic.starts_with(commands_topic);
  std::int64_t& latest = is_command ? storage_.last_command : storage_.setting;
  if (number_of(message) <= latest) return;
  latest = number_of(message);
  if (is_command)
    return recorder_.record(events::command_received, {Field::text("id", message.payload)});
  recorder_.record(events::setting_applied,
                   {Field::text("name", setting_name), Field::integer("value", latest)});
  run(setup_.behaviour.after_new_setting);
}

void DeviceApp::report(std::optional<mqtt::Failure> failure) {
  setup_.behaviour.report({failure, storage_.in_flight.size()}, [this](bool online) {
    if (std::exchange(shown_online_, online) != online)
      recorder_.record(events::told_user, {Field::text("state", state_name(online))});
  });
}

// Logs each doubling and each halving, and the exact figure where it may have peaked.
void DeviceApp::note_memory(bool at_a_peak) {
  constexpr std::size_t slack = 1024;
  const std::size_t bytes = storage_.bytes_held() + setup_.behaviour.heap();
  const bool changed = bytes > 2 * bytes_noted_ + slack || 2 * bytes + slack < bytes_noted_;
  const bool new_peak = at_a_peak && bytes > bytes_noted_;
  if (!changed && !new_peak) return;
  bytes_noted_ = bytes;
  recorder_.record(events::memory, {Field::integer("bytes", static_cast<std::int64_t>(bytes))});
}

void DeviceApp::run(const DeviceBehaviour::Hooks& hooks) {
  for (const auto& hook : hooks) hook(storage_);
}

}  // namespace notspot::builtin
