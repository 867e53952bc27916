// One device's own user, network, mount, PID, IPC and UTS namespaces. It needs no privilege.
#pragma once

#include <sys/types.h>

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "emulator/programs/sandbox/channel.h"
#include "emulator/programs/sandbox/interface.h"
#include "emulator/programs/sandbox/plan.h"
#include "emulator/programs/sandbox/process_table.h"
#include "emulator/programs/sandbox/wire.h"

namespace notspot {

// Everything inside ends with this object, or with the process that made it, even by SIGKILL.
class Sandbox {
 public:
  // The calling process must have one thread. Throws std::runtime_error, which says what to enable
  // where user namespaces are forbidden.
  explicit Sandbox(const SandboxPlan& plan);

  Wire& wire() { return *wire_; }
  SandboxInterface& interface() { return *interface_; }
  void rewrite_hosts_file(const std::string& text) const;
  ProcessTable processes() const { return ProcessTable{proc_.path()}; }
  // As seen from outside.
  std::filesystem::path working_directory() const { return work_.path(); }

  // Returns the job's number. How it fares comes as news.
  int start(const std::vector<std::string>& command, const std::vector<std::string>& environment,
            std::array<Descriptor, 3> streams);
  void signal(int job, int number);

  // Readable when there is news.
  int descriptor() const { return channel_.get(); }
  // That a job has `started`, is `unstarted` or has `terminated`.
  SandboxMessage news();

 private:
  struct FirstProcess {
    pid_t pid = -1;
    ~FirstProcess();
  };

  FirstProcess init_;
  Descriptor channel_;
  Descriptor work_;
  Descriptor proc_;
  std::optional<Wire> wire_;
  std::optional<SandboxInterface> interface_;
  int jobs_ = 0;
};

}  // namespace notspot
