// The controller's Executor, on the emulator.
#pragma once

#include <memory>

#include "controller/executor.h"
#include "model/zones.h"

namespace notspot {

struct EmulatorOptions {
  bool pcap = false;
  std::filesystem::path out;       // Where the results will go, if that is known.
  std::filesystem::path replayed;  // The result folder, for a replay.
};

// Both arguments must outlive the executor. Throws InputError where the scenario cannot be
// emulated.
std::unique_ptr<Executor> make_emulator_executor(const Scenario& scenario, const Zones& zones,
                                                 const EmulatorOptions& options);

}  // namespace notspot
