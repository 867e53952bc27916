// Runs the trials of a campaign over several scenarios.
#pragma once

#include <memory>
#include <vector>

#include "controller/executor.h"

namespace notspot {

// Hands each trial to the executor of its scenario. Those must outlive it, and may all run ahead.
std::unique_ptr<Executor> joint_executor(std::vector<Executor*> by_scenario);

}  // namespace notspot
