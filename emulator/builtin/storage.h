#pragma once

#include <algorithm>

#include "emulator/builtin/outbox.h"
#include "emulator/mqtt/in_flight.h"

namespace notspot::builtin {

// What a device keeps in flash, and so still has after a restart.
struct Storage {
  Outbox outbox;
  mqtt::InFlight in_flight;
  std::int64_t readings_made = 0;
  std::int64_t transaction_steps_made = 0;
  std::int64_t last_command = 0;
  std::int64_t setting = 0;

  std::size_t readings_held() const {
    return outbox.readings() + std::ranges::count_if(in_flight.messages(), [](const auto& sent) {
             return sent.message.topic.starts_with(readings_topic);
           });
  }

  std::size_t bytes_held() const {
    constexpr std::size_t bytes_per_record = 32;
    return bytes_per_record * (outbox.readings() + outbox.transactions.size() + in_flight.size());
  }
};

}  // namespace notspot::builtin
