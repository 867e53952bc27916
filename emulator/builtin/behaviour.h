// The decisions of the built-in software that a fault may replace. These defaults are sound.
#pragma once

#include <functional>

#include "base/text/units.h"
#include "emulator/builtin/storage.h"
#include "emulator/mqtt/broker.h"
#include "emulator/mqtt/client.h"

namespace notspot::builtin {

struct StatusChange {
  std::optional<mqtt::Failure> failure;  // None where the device has connected.
  std::size_t unacknowledged = 0;

  bool online() const { return !failure; }
};

using Display = std::function<void(bool online)>;

struct DeviceBehaviour {
  std::function<void(const StatusChange&, const Display&)> report =
      [](const StatusChange& change, const Display& show) { show(change.online()); };

  std::function<bool(bool connecting)> samples = [](bool) { return true; };
  std::function<void(Outbox&, Upload, bool connected)> enqueue = [](Outbox& outbox, Upload upload,
                                                                    bool connected) {
    outbox.put(std::move(upload), connected);
  };
  // Bytes of memory held apart from the storage.
  std::function<std::size_t()> heap = [] { return 0; };

  // How many messages may be in flight, given the configured number.
  std::function<std::size_t(const Outbox&, std::size_t configured)> window =
      [](const Outbox&, std::size_t configured) { return configured; };
  // The pause after sending a reading.
  std::function<Duration(const Outbox&)> send_gap = [](const Outbox&) { return Duration::zero(); };

  // Subscribing anew each time also fetches the setting that the broker retains.
  std::function<void(mqtt::SessionRequest&)> before_reconnecting = [](mqtt::SessionRequest&) {};
  // The pause before connecting again, given that of plain doubling and the configured ceiling.
  std::function<Duration(Duration doubled, Duration ceiling)> back_off =
      [](Duration doubled, Duration ceiling) { return std::min(doubled, ceiling); };
  // The share by which a pause may differ, so that devices which left together return apart.
  double jitter = 0.2;

  // Sound software has nothing more to do at these moments.
  using Hooks = std::vector<std::function<void(Storage&)>>;
  Hooks after_loss;
  Hooks after_failed_attempt;
  Hooks before_replay;
  Hooks after_new_setting;
  Hooks after_restart;
};

struct Behaviour {
  DeviceBehaviour device;
  mqtt::BrokerBehaviour broker;
};

}  // namespace notspot::builtin
