#pragma once

#include "cli/console.h"
#include "executors/ttcn3/titan_executor.h"

namespace notspot {

[[deprecated("use PreparedScenario")]] inline Scenario with_testcases(Scenario scenario) {
  read_modules(scenario, {.warn = print_warning});
  return scenario;
}

[[deprecated("use make_executor")]] inline std::unique_ptr<Executor> make_titan_executor(
    const Scenario& scenario, Seed /*seed*/, const std::filesystem::path& out,
    const std::filesystem::path& replayed = {}) {
  return make_ttcn3_executor(scenario, {.out = out, .replayed = replayed, .say = print_note});
}

}  // namespace notspot
