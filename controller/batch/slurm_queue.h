// Slurm's commands, for the one job of a batch's folder. The file slurm/submitted says that there
// may be such a job, and on which clusters.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/diagnostic.h"

namespace notspot {

using SlurmNote = std::function<void(const std::string&)>;

// Throws InputError where Slurm's commands are not installed.
void require_slurm();

struct Submission {
  std::string job;  // "7", or "7 on cluster other".
  std::optional<Diagnostic> refusal;
};

// `arguments` are those of sbatch, which may send the job to one of `clusters`.
Submission submit_slurm_job(const std::filesystem::path& folder,
                            const std::vector<std::string>& arguments, const std::string& clusters);

// The job that is still at work in this folder, if any. Asks only where one was ever submitted.
std::optional<std::string> slurm_job_in(const std::filesystem::path& folder);

// The command that cancels that job, for a hint.
std::string slurm_cancel_command(const std::filesystem::path& folder, const std::string& job);

// Waits out a controller that is away. Returns false on Ctrl-C, after cancelling the job.
bool await_slurm(
    const std::filesystem::path& folder, const SlurmNote& say = [](const auto&) {});

void cancel_slurm_job(const std::filesystem::path& folder, const SlurmNote& say);

}  // namespace notspot
