// The decisions of the built-in software that a fault may replace. These defaults are sound.
#pragma once

#include <functional>

#include "emulator/builtin/outbox.h"
#include "emulator/mqtt/broker.h"
#include "model/units.h"

namespace notspot::builtin {

struct DeviceBehaviour {
  // Whether a change of state reaches the display. `unacknowledged` counts messages in flight.
  std::function<bool(bool online, std::size_t unacknowledged)> shows_state = [](bool, std::size_t) {
    return true;
  };

  std::function<void(Outbox&, Upload, bool connected)> enqueue = [](Outbox& outbox, Upload upload,
                                                                    bool connected) {
    outbox.put(std::move(upload), connected);
  };
  std::function<void(Outbox&)> before_replay = [](Outbox&) {};
  std::function<void(Outbox&)> after_failed_attempt = [](Outbox&) {};
  // The pause after sending a reading.
  std::function<Duration(const Outbox&)> send_gap = [](const Outbox&) { return Duration::zero(); };

  // The pause before connecting again, given that of plain doubling and the configured ceiling.
  std::function<Duration(Duration doubled, Duration ceiling)> back_off =
      [](Duration doubled, Duration ceiling) { return std::min(doubled, ceiling); };
};

struct Behaviour {
  DeviceBehaviour device;
  mqtt::BrokerBehaviour broker;
};

}  // namespace notspot::builtin
