// What happened in a run.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text/units.h"

namespace notspot {

// The kinds of event that notspot gives a meaning. Any other is kept as it is.
namespace events {
inline constexpr std::string_view step = "step";
inline constexpr std::string_view wait = "wait";
inline constexpr std::string_view link_down = "link-down";
inline constexpr std::string_view link_up = "link-up";
inline constexpr std::string_view radio = "radio";
inline constexpr std::string_view produced = "produced";
inline constexpr std::string_view stored = "stored";
inline constexpr std::string_view told_user = "told-user";
inline constexpr std::string_view told_peer = "told-peer";
inline constexpr std::string_view txn_step = "txn-step";
inline constexpr std::string_view command_sent = "command-sent";
inline constexpr std::string_view command_received = "command-received";
inline constexpr std::string_view setting_changed = "setting-changed";
inline constexpr std::string_view setting_applied = "setting-applied";
inline constexpr std::string_view sampling_starts = "sampling-starts";
inline constexpr std::string_view sampling_stops = "sampling-stops";
inline constexpr std::string_view memory = "memory";
inline constexpr std::string_view restart = "restart";
inline constexpr std::string_view end = "end";
}  // namespace events

struct Field {
  std::string name;
  std::string value;
  bool is_text = true;  // Otherwise `value` is compact JSON: a number, a list, ...

  static Field text(std::string_view name, std::string_view value) {
    return {std::string{name}, std::string{value}, true};
  }
  static Field json(std::string_view name, std::string_view value) {
    return {std::string{name}, std::string{value}, false};
  }
  static Field integer(std::string_view name, std::int64_t value) {
    return json(name, std::to_string(value));
  }
  bool operator==(const Field&) const = default;
};

struct Event {
  Duration t{};
  std::string device;  // Empty for an event of the whole run.
  std::string kind;
  std::vector<Field> fields;
  // In a ThinnedHistory, itself and the alike ones before it that were let go. It is never stored.
  std::size_t stands_for = 1;

  std::optional<std::string_view> field(std::string_view name) const {
    for (const Field& candidate : fields)
      if (candidate.name == name) return candidate.value;
    return std::nullopt;
  }
  bool operator==(const Event&) const = default;
};

// The device that an event is about, which need not be the one that logged it.
inline std::string_view subject_of(const Event& event) {
  for (const std::string_view name : {"source", "about", "to"})
    if (const auto device = event.field(name)) return *device;
  return event.device;
}

// In time order.
using History = std::vector<Event>;

// Takes a run's events as they happen.
using EventSink = std::function<void(Event)>;

}  // namespace notspot
