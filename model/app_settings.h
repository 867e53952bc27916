// How the built-in software is set up: the scenario's `app`.
#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"
#include "base/text/units.h"

namespace notspot {

// Steps, as positions in Process::steps. A defect acts only where all that are given are met.
struct FaultPlace {
  std::optional<std::size_t> entry;  // Of a crossing, as is the exit.
  std::optional<std::size_t> exit;
  std::optional<std::size_t> step;

  bool anywhere() const { return !entry && !exit && !step; }
  auto operator<=>(const FaultPlace&) const = default;
};

struct PlacedFault {
  Located<std::string> name;
  FaultPlace place;
};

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
  // How often the back end sends each device a command, and changes its setting.
  std::optional<Duration> command_every = std::chrono::seconds{30};
  std::optional<Duration> setting_every = std::chrono::minutes{5};
  std::optional<double> broker_capacity;   // Messages a second. By default it grows with the fleet.
  std::optional<std::size_t> real_broker;  // The device whose programs include a broker.
  std::vector<Located<std::string>> faults;  // The emulator knows the names.
  std::vector<PlacedFault> placed_faults;
};

}  // namespace notspot
