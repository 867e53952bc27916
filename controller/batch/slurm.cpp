#include "controller/batch/slurm.h"

#include <fmt/core.h>

#include <boost/algorithm/string/replace.hpp>
#include <set>
#include <sstream>

#include "base/system/files.h"
#include "base/text/text.h"
#include "controller/batch/sbatch_options.h"
#include "controller/workers/interruption.h"
#include "results/batch/tables.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;

constexpr int most_idle_rounds = 2;

// Paths reach it as arguments, so the shell reads none of them.
constexpr const char* task_script = R"(#!/bin/sh
exec "$1" batch "$2/batch.json" --out "$2" -j "$3" --slurm-task "$2/slurm/$4/$SLURM_ARRAY_TASK_ID.txt"
)";

std::string next_round(const fs::path& folder) {
  for (int number = 1;; ++number) {
    std::string name = fmt::format("round-{}", number);
    if (fs::create_directory(folder / slurm_folder / name)) return name;
  }
}

// Slurm expands % in the whole path, its working directory included. In one with a backslash it
// expands nothing, so there all tasks add to one file.
std::string output_pattern(const std::string& place) {
  if (place.find('\\') != std::string::npos)
    return boost::replace_all_copy(place, "\\", "\\\\") + "/all.out";
  return boost::replace_all_copy(place, "%", "%%") + "/%a.out";
}

// `place` is for the tasks' lists and output. Returns why Slurm refused, if it did.
std::optional<Diagnostic> submit(const BatchJob& job, const SlurmOptions& options,
                                 const std::vector<std::size_t>& campaigns, const fs::path& place) {
  // Dealt in turn, since neighbours cost alike.
  std::vector<std::string> lists(std::min(options.tasks, campaigns.size()));
  for (std::size_t i = 0; i < campaigns.size(); ++i)
    lists[i % lists.size()] += fmt::format("{}\n", campaigns[i]);
  for (std::size_t task = 0; task < lists.size(); ++task)
    write_file_atomically(place / fmt::format("{}.txt", task), lists[task]);
  write_file_atomically(place / "task.sh", task_script);

  const SbatchOptions given = read_sbatch_options(options.sbatch_options);
  const std::string cpus = std::to_string(job.jobs.value_or(1));
  // A node that is taken for dead may still be writing, so Slurm requeues only if the user asks.
  std::vector<std::string> arguments{"--no-requeue", "--open-mode=append",
                                     "--cpus-per-task=" + cpus};
  arguments.insert(arguments.end(), given.passed_on.begin(), given.passed_on.end());
  arguments.insert(
      arguments.end(),
      {"--chdir=" + place.string(), "--output=" + output_pattern(place),
       fmt::format("--array=0-{}{}", lists.size() - 1, given.throttle), place / "task.sh",
       options.program, fs::canonical(job.folder), cpus, place.filename()});
  const Submission submission = submit_slurm_job(job.folder, arguments, given.clusters);
  if (submission.refusal) return submission.refusal;
  options.say(fmt::format("Slurm job {}: {} in {}", submission.job,
                          counted(campaigns.size(), "campaign"), counted(lists.size(), "task")));
  return std::nullopt;
}

fs::path journal_of(const BatchJob& job, std::size_t campaign) {
  const Point point = point_at(job.study, job.study.point_of(campaign));
  return job.folder / campaign_path(point, job.study.seed_of(campaign)) / journal_file;
}

// A campaign that outlasts a task's time limit still gets further in each round.
std::size_t runs_logged(const BatchJob& job, const BatchSurvey& survey) {
  std::size_t runs = survey.runs;
  for (const std::size_t campaign : survey.to_do)
    if (!survey.finished[campaign])
      read_journal(journal_of(job, campaign), {.run = [&](const RunFacts&) { ++runs; }});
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
    const std::string_view to_error =
        trimmed(std::string_view{output}.substr(0, output.find('\n', output.find("error: "))));
    diagnostic.hint = fmt::format("{} says: {}", printable(file.string()),
                                  printable(to_error.substr(to_error.rfind('\n') + 1)));
    break;
  }
  return diagnostic;
}

}  // namespace

BatchEffort run_on_slurm(const BatchJob& job, const SlurmOptions& options) {
  const Interruption interruption;
  BatchSurvey survey = survey_batch(job.study, job.folder);
  const BatchProgress before{survey.done, runs_logged(job, survey)};
  BatchProgress reached = before;
  BatchEffort effort;
  for (int round = 1, idle = 0; !survey.to_do.empty() && !effort.interrupted; ++round) {
    fs::create_directories(job.folder / slurm_folder);
    const fs::path place = fs::canonical(job.folder) / slurm_folder / next_round(job.folder);
    effort.failure = submit(job, options, survey.to_do, place);
    if (effort.failure) {
      // Ctrl-C may have ended sbatch after it had handed the job over.
      if (interruption.requested()) cancel_slurm_job(job.folder, options.say);
      break;
    }
    effort.interrupted = !await_slurm(job.folder, options.say);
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

std::vector<std::size_t> still_to_do(const BatchJob& job, std::vector<std::size_t> campaigns) {
  std::erase_if(campaigns, [&](std::size_t campaign) {
    const std::optional<JournalEnd> end = journal_end(journal_of(job, campaign));
    return end && end->errors == 0 && end->keep >= job.study.keep;
  });
  return campaigns;
}

}  // namespace notspot
