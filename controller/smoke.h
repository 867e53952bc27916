// A trial short enough to try the wiring of real programs.
#pragma once

#include <vector>

#include "controller/executor.h"
#include "model/zones.h"
#include "results/folder_layout.h"
#include "results/record.h"

namespace notspot {

struct SmokeTest {
  Scenario scenario;  // With its times cut down.
  Trial trial;
  Duration length{};
};

// Takes the test case on which most steps act on programs. `tests` is not empty.
SmokeTest plan_smoke_test(Scenario scenario, const Zones& zones,
                          const std::vector<TestCase>& tests);

// At speed 1. `executor` is one for the test's own scenario. Throws std::runtime_error on Ctrl-C.
Record run_smoke_test(const SmokeTest& test, Executor& executor, Seed seed, const RunFiles& files);

}  // namespace notspot
