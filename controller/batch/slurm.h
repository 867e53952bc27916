// Runs a batch's campaigns as a Slurm job array. Tasks share nothing: each writes the journals of
// its own campaigns.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "controller/batch/lanes.h"

namespace notspot {

struct SlurmOptions {
  std::filesystem::path program;  // Ours, as the nodes find it.
  std::size_t tasks = 100;        // The most in one array.
  std::vector<std::string> sbatch_options;
  std::function<void(const std::string&)> say;
};

// Throws InputError where Slurm's commands are not installed.
void require_slurm();

// The job that is still at work in this folder, if any. Asks only where one was ever submitted.
std::optional<std::string> slurm_job_in(const std::filesystem::path& folder);

// Returns false on Ctrl-C, after cancelling the job.
bool await_slurm(const std::filesystem::path& folder);

// Submits what is to do, and again whatever was lost, for as long as that gets anywhere.
BatchEffort run_on_slurm(const BatchJob& job, const SlurmOptions& options);

// The campaigns in a file that run_on_slurm wrote. Throws InputError.
std::vector<std::size_t> read_slurm_task(const std::filesystem::path& file, const Study& study);

}  // namespace notspot
