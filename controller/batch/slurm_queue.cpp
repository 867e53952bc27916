#include "controller/batch/slurm_queue.h"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <set>
#include <sstream>
#include <utility>

#include "base/system/files.h"
#include "base/system/subprocess.h"
#include "base/text/text.h"
#include "controller/workers/interruption.h"
#include "results/batch/batch_folder.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;

fs::path submitted_file(const fs::path& folder) { return folder / slurm_folder / "submitted"; }

// By name, a job is found even if we were killed before Slurm told us its number.
std::string slurm_job_name(const fs::path& folder) {
  return "notspot-" + digest_text(derive_seed(0, fs::canonical(folder).string()));
}

// Empty for a job on this cluster.
std::string clusters_option(const fs::path& folder) {
  const std::string clusters{trimmed(read_bytes(submitted_file(folder)))};
  return clusters.empty() ? "" : "--clusters=" + clusters;
}

std::string last_line_of(std::string_view text) {
  text = trimmed(text);
  return printable(text.substr(text.rfind('\n') + 1));
}

std::string complaint_of(const SubprocessResult& result) {
  return result.timed_out ? "no answer" : last_line_of(result.err);
}

bool mentions_any(const std::string& text, std::initializer_list<const char*> phrases) {
  return std::ranges::any_of(
      phrases, [&](const char* phrase) { return text.find(phrase) != std::string::npos; });
}

// squeue or scancel. A user's defaults for them are filters, and would hide the job.
SubprocessResult run_for_job(std::vector<std::string> command, const fs::path& folder,
                             const std::function<bool()>& go_on = {}) {
  command.push_back("--name=" + slurm_job_name(folder));
  command.push_back(fmt::format("--user={}", getuid()));
  if (std::string option = clusters_option(folder); !option.empty())
    command.push_back(std::move(option));
  const auto is_filter = [](std::string_view name) {
    return name.starts_with("SQUEUE_") || name.starts_with("SCANCEL_") || name == "SLURM_CLUSTERS";
  };
  return run_subprocess(
      command, {.time_limit = std::chrono::minutes{1}, .go_on = go_on, .hides = is_filter});
}

struct QueueAnswer {
  std::optional<std::string> failure;
  std::string job;  // Empty once it has left the queue.
  std::set<std::string> reasons;
};

QueueAnswer ask_queue(const fs::path& folder, const std::function<bool()>& go_on = {}) {
  const SubprocessResult result =
      run_for_job({"squeue", "--noheader", "--all", "--format=%F %r"}, folder, go_on);
  if (result.status != 0) return {complaint_of(result)};
  QueueAnswer answer;
  std::istringstream lines{result.out};
  for (std::string line; std::getline(lines, line);) {
    // Some versions head each cluster's jobs with its name, even with --noheader.
    if (trimmed(line).empty() || line.starts_with("CLUSTER:")) continue;
    const std::size_t blank = std::min(line.find(' '), line.size());
    answer.job = printable(line.substr(0, blank));
    answer.reasons.insert(printable(trimmed(line.substr(blank))));
  }
  return answer;
}

// Otherwise it may have gone through, and only the answer was lost.
bool is_plain_refusal(const SubprocessResult& sbatch) {
  return sbatch.status < 128 &&
         !mentions_any(sbatch.err, {"timed out", "send failure", "receive failure", "Zero Bytes"});
}

std::string hint_for_refusal(const std::string& complaint) {
  if (mentions_any(complaint, {"Invalid job array"}))
    return "lower --tasks: 'scontrol show config' gives the limit as MaxArraySize or "
           "max_array_tasks";
  if (mentions_any(complaint, {"MaxSubmit", "GrpSubmit"}))
    return "lower --tasks, since each task counts as a job";
  return {};
}

}  // namespace

void require_slurm() {
  try {
    for (const std::string program : {"sbatch", "squeue", "scancel"})
      run_subprocess({program, "--usage"}, {.time_limit = std::chrono::seconds{10}});
  } catch (const std::system_error&) {
    throw InputError{{"--slurm"},
                     "Slurm's commands sbatch, squeue and scancel are not all here",
                     "run this on a cluster's login node; Debian has them in slurm-client"};
  }
}

Submission submit_slurm_job(const fs::path& folder, const std::vector<std::string>& arguments,
                            const std::string& clusters) {
  std::vector<std::string> command{"sbatch", "--parsable", "--job-name=" + slurm_job_name(folder)};
  command.insert(command.end(), arguments.begin(), arguments.end());
  write_file_atomically(submitted_file(folder), clusters);
  const auto misleads = [](std::string_view name) {
    return name == "SBATCH_WAIT" || name == "SBATCH_ERROR";
  };
  const SubprocessResult result = run_subprocess(command, {.hides = misleads});
  if (result.status == 0) {
    const std::string answer = last_line_of(result.out);
    const std::size_t mark = answer.find(';');
    const std::string cluster = mark == std::string::npos ? "" : answer.substr(mark + 1);
    if (cluster != clusters) write_file_atomically(submitted_file(folder), cluster);
    return {answer.substr(0, mark) + (cluster.empty() ? "" : " on cluster " + cluster)};
  }

  std::string complaint{trimmed(result.err)};
  std::ranges::replace(complaint, '\n', ' ');
  if (is_plain_refusal(result)) {
    fs::remove(submitted_file(folder));
    return {.refusal = Diagnostic{{},
                                  "Slurm did not take the job: " + printable(complaint),
                                  hint_for_refusal(complaint)}};
  }
  if (const QueueAnswer queue = ask_queue(folder); !queue.job.empty()) return {queue.job};
  return {.refusal =
              Diagnostic{{},
                         "Slurm did not say whether it took the job: " +
                             (complaint.empty() ? "sbatch was stopped" : printable(complaint)),
                         "the same command waits for the job, or else submits it"}};
}

std::optional<std::string> slurm_job_in(const fs::path& folder) {
  if (!fs::exists(submitted_file(folder))) return std::nullopt;
  QueueAnswer queue;
  try {
    queue = ask_queue(folder);
  } catch (const std::system_error&) {
    return std::nullopt;  // The folder has been taken to a machine with no Slurm.
  }
  if (queue.failure)
    throw InputError{{folder.string()},
                     "a Slurm job may still be writing here, and squeue says: " + *queue.failure,
                     "if none is, remove slurm/submitted in this folder"};
  if (queue.job.empty()) return std::nullopt;
  return queue.job;
}

std::string slurm_cancel_command(const fs::path& folder, const std::string& job) {
  const std::string option = printable(clusters_option(folder));
  return fmt::format("scancel {}{}{}", option, option.empty() ? "" : " ", job);
}

bool await_slurm(const fs::path& folder, const SlurmNote& say) {
  const Interruption interruption;
  const auto go_on = [&] { return !interruption.requested(); };
  // These pass by themselves. Any other reason is told once, since it may hold for good.
  std::set<std::string> no_news{"",         "None",   "Priority",  "Resources",
                                "Cleaning", "Prolog", "BeginTime", "JobArrayTaskLimit"};
  bool away = false;
  // Ever more seldom, since a cluster's controller serves many.
  for (int pause = 250; go_on(); pause = std::min(pause + pause / 8, 30'000)) {
    const QueueAnswer queue = ask_queue(folder, go_on);
    if (!go_on()) break;
    if (std::exchange(away, queue.failure.has_value()) != queue.failure.has_value())
      say(away ? "Waiting for Slurm to answer again; squeue says: " + *queue.failure
               : "Slurm answers again");
    if (!away && queue.job.empty()) {
      fs::remove(submitted_file(folder));
      return true;
    }
    for (const std::string& reason : queue.reasons)
      if (no_news.insert(reason).second) say("Slurm keeps tasks waiting: " + reason);
    poll(nullptr, 0, pause);
  }
  cancel_slurm_job(folder, say);
  return false;
}

void cancel_slurm_job(const fs::path& folder, const SlurmNote& say) {
  if (!fs::exists(submitted_file(folder))) return;
  const SubprocessResult result = run_for_job({"scancel"}, folder);
  if (result.status != 0)
    say(fmt::format("The job may go on, since scancel says: {}\nTo end it: {}",
                    complaint_of(result),
                    slurm_cancel_command(folder, "--name=" + slurm_job_name(folder))));
}

}  // namespace notspot
