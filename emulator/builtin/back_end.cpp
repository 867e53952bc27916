#include "emulator/builtin/back_end.h"

#include "emulator/builtin/wire_format.h"

namespace notspot::builtin {
namespace {

mqtt::Client::Settings subscriber_settings(const BackEnd::Setup& setup) {
  mqtt::Client::Settings settings{.broker = setup.broker,
                                  .client_id = setup.name,
                                  .keep_alive = std::chrono::seconds{60},
                                  .pause = [](int) { return std::chrono::seconds{1}; }};
  for (const std::string_view topic : {status_topic, readings_topic, transactions_topic})
    if (setup.keeps_uploads || topic == status_topic)
      settings.subscriptions.push_back({std::string{topic} + "+", 1});
  return settings;
}

}  // namespace

BackEnd::BackEnd(const Setup& setup, Transport& transport, Recorder recorder)
    : recorder_{std::move(recorder)},
      client_{
          transport, subscriber_settings(setup), {.received = [this](const mqtt::Message& message) {
            if (message.topic.starts_with(status_topic))
              note_state(message);
            else
              keep(message);
          }}} {}

void BackEnd::note_state(const mqtt::Message& message) {
  const std::string device = device_of(message);
  if (std::exchange(state_of_device_[device], message.payload) == message.payload) return;
  recorder_.record(events::told_peer,
                   {Field::text("about", device), Field::text("state", message.payload)});
}

void BackEnd::keep(const mqtt::Message& message) {
  const std::string device = device_of(message);
  const Upload upload = upload_of(message);
  std::vector<bool>& seen = serials_seen_[device];
  if (seen.size() <= upload.serial) seen.resize(2 * upload.serial + 1);
  if (seen[upload.serial]) return;
  seen[upload.serial] = true;

  const Field source = Field::text("source", device);
  if (const auto* reading = std::get_if<Reading>(&upload.content)) {
    recorder_.record(events::stored, {source, Field::text("id", std::to_string(reading->id)),
                                      Field::json("value", reading->value)});
    return;
  }
  const auto& step = std::get<TransactionStep>(upload.content);
  recorder_.record(events::txn_step, {source, Field::text("txn", std::to_string(step.transaction)),
                                      Field::integer("n", step.n), Field::integer("of", step.of)});
}

}  // namespace notspot::builtin
