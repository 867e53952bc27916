// The scenario's devices with their programs, kept up while one command after another runs on one
// of them.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "base/random.h"
#include "history/event.h"
#include "model/scenario.h"

namespace notspot {

struct TestbedOptions {
  DeviceId device = 0;  // Where `command` runs.
  Program command;
  Seed seed = 1;
  std::filesystem::path files;   // As gather_files laid them out.
  std::filesystem::path output;  // For what the programs print.
};

struct CommandEnding {
  std::string how;          // "exited with status 0". Empty if it was stopped.
  std::string output;       // Its last lines.
  std::string crash;        // Of one of the devices' programs, if any crashed or ended unasked.
  Duration lag{};           // Of the network, where the command's device is not the only one.
  std::size_t dropped = 0;  // Packets that were lost outside the emulated network.
};

// At most one in a process, which must have one thread.
class Testbed {
 public:
  // Returns once every program is ready. The scenario must outlive it. Throws std::runtime_error.
  Testbed(const Scenario& scenario, TestbedOptions options, EventSink sink);
  ~Testbed();

  std::filesystem::path working_directory() const;
  // Without the values of `pass-env`.
  std::string mask(std::string_view text) const;
  void set_link(DeviceId device, bool up);

  // `go_on` is asked every few milliseconds, and before each packet of the command's device enters
  // the network. Returns once the system has come to rest. The network stands still between two
  // runs.
  CommandEnding run(const std::function<bool()>& go_on);

 private:
  class Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace notspot
