#include "emulator/builtin/back_end.h"

#include "emulator/builtin/wire_format.h"

namespace notspot::builtin {
namespace {

constexpr std::size_t back_end_window = 50;

mqtt::Client::Settings subscriber_settings(const BackEnd::Setup& setup) {
  mqtt::SessionRequest request;
  for (const std::string_view topic : {status_topic, readings_topic, transactions_topic})
    if (setup.keeps_uploads || topic == status_topic)
      request.subscriptions.push_back({std::string{topic} + "+", 1});
  return {.broker = setup.broker,
          .client_id = setup.name,
          .keep_alive = std::chrono::seconds{60},
          .request = [request](bool) { return request; },
          .pause = [](int) { return std::chrono::seconds{1}; }};
}

}  // namespace

BackEnd::BackEnd(const Setup& setup, Transport& transport, Recorder recorder)
    : recorder_{std::move(recorder)},
      client_{transport,
              in_flight_,
              subscriber_settings(setup),
              {.connected = [this] { send_queued(); },
               .received =
                   [this](const mqtt::Message& message) {
                     if (message.topic.starts_with(status_topic))
                       note_state(device_of(message), message.payload);
                     else
                       keep(message);
                   },
               .acknowledged = [this] { send_queued(); }}} {
  for (const std::string& device : setup.roster) members_[device];
  roll_call_.start(setup.roll_call, [this] {
    for (const auto& [device, member] : members_)
      if (member.state.empty()) note_state(device, std::string{state_name(false)});
  });
}

void BackEnd::send_to(const std::string& device, mqtt::Message message) {
  Member& member = members_.at(device);
  if (!member.was_online) return member.held.push_back(std::move(message));
  queued_.push_back(std::move(message));
  send_queued();
}

void BackEnd::send_queued() {
  for (; client_.connected() && !queued_.empty() && in_flight_.size() < back_end_window;
       queued_.pop_front())
    client_.publish(queued_.front());
}

// A real broker may also carry the messages of devices that are not ours.
void BackEnd::note_state(const std::string& device, const std::string& state) {
  const auto found = members_.find(device);
  if (found == members_.end() || std::exchange(found->second.state, state) == state) return;
  recorder_.record(events::told_peer, {Field::text("about", device), Field::text("state", state)});
  if (state != state_name(true)) return;
  found->second.was_online = true;
  for (mqtt::Message& message : std::exchange(found->second.held, {}))
    send_to(device, std::move(message));
}

void BackEnd::keep(const mqtt::Message& message) {
  const std::string device = device_of(message);
  const auto found = members_.find(device);
  if (found == members_.end()) return;
  const Upload upload = upload_of(message);
  std::vector<bool>& seen = found->second.serials_seen;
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
  if (step.transaction < 1) return;
  recorder_.record(events::txn_step, {source, Field::text("txn", std::to_string(step.transaction)),
                                      Field::integer("n", step.n), Field::integer("of", step.of)});
}

}  // namespace notspot::builtin
