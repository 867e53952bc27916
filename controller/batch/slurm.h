// Runs a batch's campaigns as a Slurm job array. Tasks share nothing: each writes the journals of
// its own campaigns.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "controller/batch/lanes.h"
#include "controller/batch/slurm_queue.h"

namespace notspot {

struct SlurmOptions {
  std::filesystem::path program;  // Ours, as the nodes find it.
  std::size_t tasks = 100;        // The most in one array.
  std::vector<std::string> sbatch_options;
  std::function<void(const std::string&)> say;
};

// Submits what is to do, and again whatever was lost, for as long as that gets anywhere.
BatchEffort run_on_slurm(const BatchJob& job, const SlurmOptions& options);

// The campaigns in a file that run_on_slurm wrote. Throws InputError.
std::vector<std::size_t> read_slurm_task(const std::filesystem::path& file, const Study& study);
// Without those that a task had finished before Slurm put it back in the queue.
std::vector<std::size_t> still_to_do(const BatchJob& job, std::vector<std::size_t> campaigns);

}  // namespace notspot
