#include "controller/batch/slurm.h"

#include <fmt/core.h>
#include <poll.h>
#include <unistd.h>

#include <sstream>

#include "base/system/files.h"
#include "base/system/subprocess.h"
#include "base/text/text.h"
#include "controller/workers/interruption.h"
#include "results/batch/tables.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;

constexpr int most_idle_rounds = 2;
constexpr int most_unanswered_polls = 10;

// Paths reach it as arguments, so the shell reads none of them.
constexpr const char* task_script = R"(#!/bin/sh
exec "$1" batch "$2/batch.json" --out "$2" -j "$3" --slurm-task "$2/slurm/$4/$SLURM_ARRAY_TASK_ID.txt"
)";

// By name, a job is found even if we were killed before Slurm told us its number.
std::vector<std::string> naming_job(std::vector<std::string> command, const fs::path& folder) {
  const Seed digest = derive_seed(0, fs::canonical(folder).string());
  command.push_back((command[0] == "sbatch" ? "--job-name=notspot-" : "--name=notspot-") +
                    digest_text(digest));
  if (command[0] != "sbatch") command.push_back(fmt::format("--user={}", getuid()));
  return command;
}

std::string last_line_of(std::string_view text) {
  text = trimmed(text);
  return printable(valid_utf8(text.substr(text.rfind('\n') + 1)));
}

SubprocessResult ask_queue(const fs::path& folder) {
  return run_subprocess(naming_job({"squeue", "--noheader", "--all", "--format=%F"}, folder),
                        {.time_limit = std::chrono::minutes{1}});
}

std::string next_round(const fs::path& folder) {
  for (int number = 1;; ++number) {
    std::string name = fmt::format("round-{}", number);
    if (fs::create_directory(folder / slurm_folder / name)) return name;
  }
}

// Returns the folder with the tasks' lists and output.
fs::path submit(const BatchJob& job, const SlurmOptions& options,
                const std::vector<std::size_t>& campaigns) {
  const fs::path folder = fs::canonical(job.folder);
  const std::string round = next_round(folder);
  const fs::path place = folder / slurm_folder / round;
  // Dealt in turn, since neighbours cost alike.
  std::vector<std::string> lists(std::min(options.tasks, campaigns.size()));
  for (std::size_t i = 0; i < campaigns.size(); ++i)
    lists[i % lists.size()] += fmt::format("{}\n", campaigns[i]);
  for (std::size_t task = 0; task < lists.size(); ++task)
    write_file_atomically(place / fmt::format("{}.txt", task), lists[task]);
  write_file_atomically(place / "task.sh", task_script);

  const std::string cpus = std::to_string(job.jobs.value_or(1));
  std::vector<std::string> command{"sbatch", "--no-requeue", "--cpus-per-task=" + cpus};
  command.insert(command.end(), options.sbatch_options.begin(), options.sbatch_options.end());
  command = naming_job(std::move(command), folder);
  command.insert(command.end(), {"--parsable", fmt::format("--array=0-{}", lists.size() - 1),
                                 "--chdir=" + place.string(), "--output=%a.out", place / "task.sh",
                                 options.program, folder, cpus, round});
  const SubprocessResult result = run_subprocess(command);
  if (result.status != 0)
    throw std::runtime_error{"Slurm did not take the job: " +
                             printable(valid_utf8(trimmed(result.err)))};
  const std::string answer = last_line_of(result.out);
  options.say(fmt::format("Slurm job {}: {} in {}", answer.substr(0, answer.find(';')),
                          counted(campaigns.size(), "campaign"), counted(lists.size(), "task")));
  return place;
}

// A campaign that outlasts a task's time limit still gets further in each round.
std::size_t runs_logged(const BatchJob& job, const BatchSurvey& survey) {
  std::size_t runs = survey.runs;
  for (const std::size_t campaign : survey.to_do) {
    if (survey.finished[campaign]) continue;
    const fs::path place = campaign_path(point_at(job.study, job.study.point_of(campaign)),
                                         job.study.seed_of(campaign));
    read_journal(job.folder / place / journal_file, {.run = [&](const RunFacts&) { ++runs; }});
  }
  return runs;
}

Diagnostic why_lost(const fs::path& place, std::size_t campaigns) {
  Diagnostic diagnostic{{},
                        fmt::format("Slurm's tasks made no progress on {}, {} times over",
                                    counted(campaigns, "campaign"), most_idle_rounds),
                        "the nodes must see this program and the folder at the same paths"};
  for (const fs::path& file : std::set<fs::path>{fs::directory_iterator{place}, {}}) {
    if (file.extension() != ".out" || fs::is_empty(file)) continue;
    const std::string output = read_bytes(file);
    const std::size_t error = output.find("error: ");
    diagnostic.hint =
        fmt::format("{} says: {}", printable(file.string()),
                    last_line_of(std::string_view{output}.substr(0, output.find('\n', error))));
    break;
  }
  return diagnostic;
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

std::optional<std::string> slurm_job_in(const fs::path& folder) {
  if (!fs::exists(folder / slurm_folder / "submitted")) return std::nullopt;
  SubprocessResult queue;
  try {
    queue = ask_queue(folder);
  } catch (const std::system_error&) {
    return std::nullopt;  // The folder has been taken to a machine with no Slurm.
  }
  if (queue.status != 0)
    throw InputError{
        {folder.string()},
        "a Slurm job may still be writing here, and squeue says: " + last_line_of(queue.err),
        "if none is, remove slurm/submitted in this folder"};
  if (trimmed(queue.out).empty()) return std::nullopt;
  return last_line_of(queue.out);
}

bool await_slurm(const fs::path& folder) {
  const Interruption interruption;
  int unanswered = 0;
  // Ever more seldom, since a cluster's controller serves many.
  for (int pause = 250; !interruption.requested(); pause = std::min(pause + pause / 8, 30'000)) {
    const SubprocessResult queue = ask_queue(folder);
    if (queue.status == 0 && trimmed(queue.out).empty()) {
      fs::remove(folder / slurm_folder / "submitted");
      return true;
    }
    unanswered = queue.status == 0 ? 0 : unanswered + 1;
    if (unanswered == most_unanswered_polls)
      throw std::runtime_error{"squeue keeps failing, and the job may go on without us: " +
                               last_line_of(queue.err)};
    if (!interruption.requested()) poll(nullptr, 0, pause);
  }
  run_subprocess(naming_job({"scancel"}, folder));
  return false;
}

BatchEffort run_on_slurm(const BatchJob& job, const SlurmOptions& options) {
  const Interruption interruption;
  BatchSurvey survey = survey_batch(job.study, job.folder);
  const BatchProgress before{survey.done, runs_logged(job, survey)};
  BatchProgress reached = before;
  BatchEffort effort;
  for (int round = 1, idle = 0; !survey.to_do.empty() && !effort.interrupted; ++round) {
    fs::create_directories(job.folder / slurm_folder);
    write_file_atomically(job.folder / slurm_folder / "submitted", "");
    const fs::path place = submit(job, options, survey.to_do);
    effort.interrupted = !await_slurm(job.folder);
    survey = survey_batch(job.study, job.folder);
    const BatchProgress now{survey.done, runs_logged(job, survey)};
    idle = now.campaigns > reached.campaigns || now.runs > reached.runs ? 0 : idle + 1;
    reached = {std::max(now.campaigns, reached.campaigns), std::max(now.runs, reached.runs)};
    // A run in error may have been cut off with its task, so it has one more chance.
    if (survey.done == job.study.campaign_count() && round > 1) break;
    if (idle == most_idle_rounds) {
      effort.failure = why_lost(place, survey.to_do.size());
      break;
    }
  }
  effort.made = {reached.campaigns - before.campaigns, reached.runs - before.runs};
  return effort;
}

std::vector<std::size_t> read_slurm_task(const fs::path& file, const Study& study) {
  std::istringstream list{read_text_file(file)};
  std::vector<std::size_t> campaigns;
  for (std::size_t campaign = 0; list >> campaign && campaign < study.campaign_count();)
    campaigns.push_back(campaign);
  if (!list.eof()) throw InputError{{file.string()}, "this is no list of the study's campaigns"};
  return campaigns;
}

}  // namespace notspot
