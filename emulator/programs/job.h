// One start of one program, and the streams that lead from it.
#pragma once

#include <poll.h>

#include <array>
#include <optional>
#include <vector>

#include "emulator/programs/environment.h"
#include "emulator/programs/output/transcript.h"
#include "emulator/programs/sandbox/sandbox.h"

namespace notspot {

// Its reading end, then its writing end.
std::array<Descriptor, 2> make_pipe();

class Job {
 public:
  // Standard output is a pseudo-terminal, so that the program does not hold its lines back. A
  // collecting command is read to its end and gets a pipe, so that it formats nothing for a screen.
  Job(Sandbox& sandbox, Transcript& transcript, const Variables& variables, Descriptor input);

  int number() const { return number_; }
  Transcript& transcript() const { return transcript_; }

  void watch(std::vector<pollfd>& watched) const;
  // Reads a bounded amount, so that a flood cannot hold up the network.
  void read_from(int descriptor);
  // Reads what the program left behind.
  void drain();
  // Whether anything may still come of it. What it started can print after it has ended.
  bool over() const { return status && !outlets_[0].from && !outlets_[1].from; }

  bool started = false;
  bool stopped = false;        // By the harness.
  const Step* step = nullptr;  // Whose command it is, if any.
  Duration began{};
  std::optional<int> status;  // As waitpid gives it.

 private:
  struct Outlet {
    Descriptor from;
    LineSplitter lines;
  };

  bool read_some(Outlet& outlet);

  Transcript& transcript_;
  std::array<Outlet, 2> outlets_;
  int number_ = 0;
};

// "exited with status 1", or "was ended by signal 11 (Segmentation fault)".
std::string describe_ending(int status);

}  // namespace notspot
