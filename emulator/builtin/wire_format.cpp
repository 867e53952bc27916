#include "emulator/builtin/wire_format.h"

#include <fmt/core.h>

#include <charconv>

namespace notspot::builtin {
namespace {

// Takes a number, and the comma after it, off the front of a payload.
std::int64_t take_number(std::string_view& payload) {
  std::int64_t number = 0;
  const auto [stop, error] =
      std::from_chars(payload.data(), payload.data() + payload.size(), number);
  if (error != std::errc{}) throw mqtt::ProtocolError{"a malformed upload"};
  payload.remove_prefix(std::min<std::size_t>(stop - payload.data() + 1, payload.size()));
  return number;
}

}  // namespace

std::string topic_level(std::string_view device) {
  std::string level;
  for (const char c : device) {
    if (std::string_view{"/+#%"}.find(c) == std::string_view::npos)
      level += c;
    else
      level += fmt::format("%{:02X}", static_cast<int>(c));
  }
  return level;
}

std::string device_of(const mqtt::Message& message) {
  const std::string_view level =
      std::string_view{message.topic}.substr(message.topic.find('/') + 1);
  std::string device;
  for (std::size_t i = 0; i < level.size(); ++i) {
    device += level[i];
    if (level[i] != '%') continue;
    const std::string_view digits = level.substr(i + 1, 2);
    std::from_chars(digits.data(), digits.data() + digits.size(), device.back(), 16);
    i += 2;
  }
  // A stranger's topic need not be spelt as ours are.
  return topic_level(device) == level ? device : "";
}

mqtt::Message upload_message(std::string_view device, const Upload& upload, int qos) {
  if (const auto* reading = std::get_if<Reading>(&upload.content)) {
    return {std::string{readings_topic} + topic_level(device),
            fmt::format("{},{},{}", upload.serial, reading->id, reading->value), qos};
  }
  const auto& step = std::get<TransactionStep>(upload.content);
  return {std::string{transactions_topic} + topic_level(device),
          fmt::format("{},{},{},{}", upload.serial, step.transaction, step.n, step.of), qos};
}

Upload upload_of(const mqtt::Message& message) {
  std::string_view rest = message.payload;
  const auto serial = static_cast<std::uint64_t>(take_number(rest));
  if (message.topic.starts_with(readings_topic))
    return {serial, Reading{take_number(rest), std::string{rest}}};
  return {serial, TransactionStep{take_number(rest), take_number(rest), take_number(rest)}};
}

mqtt::Message command_message(std::string_view device, std::int64_t number) {
  return {std::string{commands_topic} + topic_level(device), std::to_string(number), 1};
}

mqtt::Message setting_message(std::string_view device, std::int64_t number) {
  return {std::string{settings_topic} + topic_level(device), std::to_string(number), 1, true};
}

std::int64_t number_of(const mqtt::Message& message) {
  std::string_view payload = message.payload;
  return take_number(payload);
}

mqtt::Message status_message(std::string_view device, bool online) {
  return {.topic = std::string{status_topic} + topic_level(device),
          .payload = std::string{state_name(online)},
          .qos = 1,
          .retain = true};
}

std::string_view state_name(bool online) { return online ? "online" : "offline"; }

}  // namespace notspot::builtin
