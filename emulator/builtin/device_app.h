// A store-and-forward device: it samples, runs transactions, caches, and shows its state.
#pragma once

#include <optional>

#include "emulator/builtin/behaviour.h"
#include "emulator/mqtt/client.h"
#include "emulator/recorder.h"
#include "model/app_settings.h"
#include "model/random.h"

namespace notspot::builtin {

class DeviceApp {
 public:
  struct Setup {
    std::string name;
    DeviceId broker = 0;
    AppSettings settings;
    DeviceBehaviour behaviour;
    Seed seed = 0;
  };

  // Connects at once.
  DeviceApp(Setup setup, Transport& transport, Recorder recorder);

  // Starts to sample and to run transactions.
  void start();

 private:
  mqtt::Client::Settings client_settings();
  mqtt::Client::Handlers client_handlers();
  Duration reconnect_pause(int failures);
  void sample();
  void transact();
  void submit(Upload upload);
  void send_pending();
  void show(bool online);

  Setup setup_;
  Recorder recorder_;
  // Apart, so that the readings do not depend on what the network does.
  Random sensor_;
  Random jitter_;
  Outbox outbox_;
  std::int64_t readings_made_ = 0;
  std::int64_t transaction_steps_made_ = 0;
  std::size_t readings_in_flight_ = 0;
  std::optional<bool> shown_online_;
  Timer sampling_;
  Timer transacting_;
  Timer pacing_;
  mqtt::Client client_;
};

}  // namespace notspot::builtin
