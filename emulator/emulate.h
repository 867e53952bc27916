// Plays one trial on ns-3.
#pragma once

#include <filesystem>

#include "base/random.h"
#include "history/event.h"
#include "model/trial.h"
#include "model/zones.h"

namespace notspot {

struct EmulateOptions {
  Seed seed = 1;
  std::filesystem::path folder;  // For what the run leaves beside its history.
  bool pcap = false;

  // For real programs:
  std::filesystem::path files;  // As gather_files laid them out.
  bool exact = false;           // At speed 1, whatever the scenario says.
  int attempt = 1;
  bool virtual_time = false;  // This process is the first of a guest.

  EventSink aside;  // If set, it gets what is noted beside the history: `packet-noted`.
};

// Gives the same events for the same arguments, unless real programs run in real time. ns-3 aborts
// the process on an error of its own, so call this in a worker, and after preflight().
void emulate(const Scenario& scenario, const Zones& zones, const Trial& trial,
             const EmulateOptions& options, const EventSink& sink);

}  // namespace notspot
