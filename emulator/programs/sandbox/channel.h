// Messages between the harness and the first process of a sandbox.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/system/descriptor.h"

namespace notspot {

struct SandboxMessage {
  enum class Kind {
    built,    // With the packet socket, the working directory, /proc and a routing socket.
    unbuilt,  // `number` is an errno; one word says what failed.
    start,    // `number` words of command, then the environment; with the three streams.
    signal,   // `number` goes to every process of `job`.
    started,
    unstarted,      // `number` is an errno.
    terminated,     // `number` is a wait status.
    daemon_failed,  // Likewise, of the last process of a job that has terminated.
  };

  Kind kind{};
  int job = 0;
  int number = 0;
  std::vector<std::string> words;       // None holds a NUL.
  std::vector<Descriptor> descriptors;  // At most four.
};

// `socket` is one end of a SOCK_SEQPACKET pair.
void send_message(const Descriptor& socket, const SandboxMessage& message);
// Blocks. Nothing once the other end is closed.
std::optional<SandboxMessage> receive_message(const Descriptor& socket);

}  // namespace notspot
