// Sets up fresh namespaces. Only the first process of a sandbox may call these.
#pragma once

#include <sys/types.h>

#include "base/system/descriptor.h"
#include "emulator/programs/sandbox/plan.h"

namespace notspot {

// The arguments are the ids that the process had outside.
void furnish_user(uid_t user, gid_t group);

// Returns a packet socket at the far end of eth0.
Descriptor furnish_network(const SandboxPlan& plan);

void furnish_mounts(const SandboxPlan& plan);

// For the files of /proc, which take one write and cannot be replaced. Negative if it failed.
int write_setting(const std::string& file, const std::string& value);

}  // namespace notspot
