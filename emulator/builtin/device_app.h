// A store-and-forward device: it samples, runs transactions, caches, obeys, and shows its state.
#pragma once

#include <optional>

#include "base/random.h"
#include "emulator/builtin/behaviour.h"
#include "emulator/recorder.h"
#include "model/app_settings.h"

namespace notspot::builtin {

class DeviceApp {
 public:
  struct Setup {
    std::string name;
    DeviceId broker = 0;
    const AppSettings& settings;
    DeviceBehaviour behaviour;
    Seed seed = 0;
  };

  // Connects at once.
  DeviceApp(Setup setup, Transport& transport, Recorder recorder);

  // Starts to sample and to run transactions.
  void start();
  // As a power cut would: only the storage is left.
  void restart(Duration down);
  void finish() { note_memory(true); }

 private:
  void boot();
  mqtt::Client::Settings client_settings();
  mqtt::Client::Handlers client_handlers();
  Duration reconnect_pause(int failures);
  void sample();
  void transact();
  void submit(std::variant<Reading, TransactionStep> content);
  void send_pending();
  void obey(const mqtt::Message& message);
  void report(std::optional<mqtt::Failure> failure);
  void note_memory(bool at_a_peak);
  void run(const DeviceBehaviour::Hooks& hooks);

  Setup setup_;
  Transport& transport_;
  Recorder recorder_;
  // Apart, so that the readings do not depend on what the network does.
  Random sensor_;
  Random jitter_;
  Storage storage_;
  std::optional<bool> shown_online_;
  std::size_t bytes_noted_ = 0;
  Timer sampling_;
  Timer transacting_;
  Timer pacing_;
  Timer booting_;
  std::optional<mqtt::Client> client_;
};

}  // namespace notspot::builtin
