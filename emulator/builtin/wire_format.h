// What the built-in device and back end say to each other over MQTT.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>

#include "base/text/units.h"
#include "emulator/mqtt/packet.h"

namespace notspot::builtin {

struct Reading {
  std::int64_t id = 0;
  std::string value;
};

struct TransactionStep {
  std::int64_t transaction = 0;  // From 1.
  std::int64_t n = 0;
  std::int64_t of = 0;
};

// QoS 1 may deliver a message twice; the back end knows a repeat by its serial number.
struct Upload {
  std::uint64_t serial = 0;
  std::variant<Reading, TransactionStep> content;
  Duration made{};  // Known only to the device.

  bool is_reading() const { return std::holds_alternative<Reading>(content); }
};

inline constexpr std::string_view readings_topic = "readings/";
inline constexpr std::string_view transactions_topic = "transactions/";
inline constexpr std::string_view status_topic = "status/";
inline constexpr std::string_view commands_topic = "commands/";
inline constexpr std::string_view settings_topic = "settings/";
inline constexpr std::string_view setting_name = "set-point";

// A device's name as one level of a topic, and back from a whole topic.
std::string topic_level(std::string_view device);
// Empty for a topic that is no device's.
std::string device_of(const mqtt::Message& message);

mqtt::Message upload_message(std::string_view device, const Upload& upload, int qos);
Upload upload_of(const mqtt::Message& message);

// Commands and settings are numbered from 1. The broker retains the latest setting.
mqtt::Message command_message(std::string_view device, std::int64_t number);
mqtt::Message setting_message(std::string_view device, std::int64_t number);
std::int64_t number_of(const mqtt::Message& message);

// The payload is "online" or "offline".
mqtt::Message status_message(std::string_view device, bool online);
std::string_view state_name(bool online);

}  // namespace notspot::builtin
