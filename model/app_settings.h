// How the built-in software is set up: the scenario's `app`.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "model/diagnostic.h"
#include "model/units.h"

namespace notspot {

struct AppSettings {
  Duration sample = std::chrono::seconds{1};
  std::size_t cache = 100'000;  // Readings held; past that the newest is dropped.
  int qos = 1;
  std::size_t in_flight = 20;
  Duration keep_alive = std::chrono::seconds{15};
  Duration reconnect_min = std::chrono::seconds{1};
  Duration reconnect_max = std::chrono::seconds{8};
  int transaction_steps = 3;  // 0 for no transactions.
  Duration transaction_pace = std::chrono::seconds{5};
  std::vector<Located<std::string>> faults;  // The emulator knows the names.
};

}  // namespace notspot
