// What `run --smoke` does in place of a campaign.
#pragma once

#include "cli/junit_argument.h"
#include "controller/smoke.h"
#include "results/output_folder.h"

namespace notspot {

struct SmokeOptions {
  Seed seed = 1;
  OutputChoice out;
  bool pcap = false;
  bool json = false;
};

ExitStatus try_wiring(const SmokeTest& test, const Zones& zones, const SmokeOptions& options,
                      const JunitArgument& junit);

}  // namespace notspot
