#pragma once

#include <deque>
#include <optional>

#include "emulator/builtin/wire_format.h"

namespace notspot::builtin {

// What the device has yet to hand to its MQTT client. Each lane is first in, first out, and a lane
// is served only while those above it are empty.
struct Outbox {
  std::deque<Upload> transactions;
  std::deque<Upload> live;     // Readings made during this connection.
  std::deque<Upload> backlog;  // All earlier readings.
  std::uint64_t last_serial = 0;

  std::uint64_t take_serial() { return ++last_serial; }
  std::size_t readings() const { return live.size() + backlog.size(); }

  void put(Upload upload, bool connected) {
    (!upload.is_reading() ? transactions : connected ? live : backlog).push_back(std::move(upload));
  }

  std::optional<Upload> take() {
    for (std::deque<Upload>* lane : {&transactions, &live, &backlog}) {
      if (lane->empty()) continue;
      Upload next = std::move(lane->front());
      lane->pop_front();
      return next;
    }
    return std::nullopt;
  }

  void retire_live() {
    backlog.insert(backlog.end(), live.begin(), live.end());
    live.clear();
  }
};

}  // namespace notspot::builtin
