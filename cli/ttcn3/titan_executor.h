// The controller's Executor, on Eclipse Titan.
#pragma once

#include <filesystem>
#include <memory>

#include "controller/executor.h"

namespace notspot {

// The scenario, with the testcases of its modules. Prints warnings, and throws InputError.
Scenario with_testcases(Scenario scenario);

// Builds the suite. For a replay, `replayed` is the result folder, whose files are then used. The
// scenario must outlive the executor. Throws InputError.
std::unique_ptr<Executor> make_titan_executor(const Scenario& scenario, Seed seed,
                                              const std::filesystem::path& out,
                                              const std::filesystem::path& replayed = {});

}  // namespace notspot
