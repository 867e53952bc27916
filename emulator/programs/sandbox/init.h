// The first process of a sandbox. When it ends, the kernel ends every other one in there.
#pragma once

#include <sys/types.h>

#include "emulator/programs/sandbox/plan.h"

namespace notspot {

// Furnishes the namespaces, then starts and signals programs as `channel` asks, until the harness
// is gone. `user` and `group` are the harness's.
[[noreturn]] void be_sandbox_init(const SandboxPlan& plan, int channel, uid_t user, gid_t group);

}  // namespace notspot
