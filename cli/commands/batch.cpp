#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include <memory>
#include <set>
#include "base/system/scratch_folder.h"
#include "base/text/text.h"
#include "cli/commands.h"
#include "cli/comparison_loader.h"
#include "cli/comparison_output.h"
#include "cli/console.h"
#include "cli/exit_status.h"
#include "cli/progress_bar.h"
#include "cli/versions.h"
#include "controller/batch/dry_run.h"
#include "controller/batch/lanes.h"
#include "controller/batch/sbatch_options.h"
#include "controller/batch/slurm.h"
#include "controller/batch/study_inputs.h"
#include "controller/batch/study_reader.h"
#include "executors/factory.h"
#include "executors/virtual/guest_date.h"
#include "model/doubts.h"
#include "model/keys/values.h"
#include "report/compare/compare_report.h"
#include "report/quoting.h"
#include "results/batch/tables.h"
#include "results/caveat_json.h"
#include "results/folder_layout.h"
#include "results/outcome.h"

namespace notspot {
namespace {

std::string study_shape(const Study& study) {
  return fmt::format("{}: {} x {} = {}\n", printable(study.name),
                     counted(study.point_count(), "point"), counted(study.seeds.size(), "seed"),
                     counted(study.campaign_count(), study.generate_only ? "suite" : "campaign"));
}

// Each once, though many points share a scenario.
ExecutorFactory with_doubts(const ExecutorFactory& make_executor) {
  return [make_executor, said = std::make_shared<std::set<std::string>>()](const Scenario& scenario,
                                                                           const Zones& zones) {
    for (const Diagnostic& doubt : doubts_about(scenario, zones))
      if (said->insert(to_string(doubt)).second) print_warning(doubt);
    return make_executor(scenario, zones);
  };
}

class BatchCommand final : public Command {
 public:
  void declare(Arguments& arguments) override {
    arguments.positional("STUDY", file_, "The study, a YAML file");
    arguments.option("--out", "DIR", out_,
                     "Where results go; what is there already is not run again (default: a new "
                     "folder under notspot-out/)");
    arguments.option("-j,--jobs", "N", jobs_,
                     "Trials side by side (default: one for each core; with --slurm, one a task)");
    arguments.flag("--dry-run", dry_run_, "Count the runs and estimate the time; write nothing");
    arguments.flag("--overwrite", overwrite_, "Discard the earlier results in --out");
    arguments.flag("--report", report_, "Also write report.html there, as 'compare' would");
    arguments.flag("--slurm", slurm_, "Run the campaigns as a Slurm job array");
    arguments.option("--tasks", "N", tasks_, "The most tasks in the array (default: 100)");
    arguments.repeated_option("--sbatch", "OPTION", sbatch_,
                              "Pass this on, as in --sbatch=--partition=short");
    arguments.option("--slurm-task", "FILE", task_, "What each task of the array is started with");
    arguments.flag("--json", json_, "Print one JSON document");
  }

  ExitStatus run() override {
    check_options();
    if (task_) return run_task();
    Study study = read_study(file_);
    BatchJob job = job_for(study);
    study.inputs = study_inputs(study, job.folder);
    bool has_guests = false;
    const auto noting_guests = [&](const Scenario& scenario, const Zones& zones) {
      has_guests |= has_virtual_time(scenario) && !scenario.programs.guest.date;
      return job.make_executor(scenario, zones);
    };
    if (!check_points(study, with_doubts(noting_guests))) {
      print_note("The campaigns run one at a time, since they share the system under test.");
      job.jobs = 1;
      tasks_ = "1";
    }
    if (dry_run_) return dry_run(job);
    if (slurm_) require_slurm();

    const BatchFolder folder{out_};
    job.folder = folder.path();
    job.make_executor = executors_for(job.folder);
    if (!overwrite_) check_batch_fits(job.folder, study, versions_);
    if (!wait_for_earlier_job(job.folder)) return ExitStatus::no_verdict;
    if (overwrite_) folder.clear();
    folder.adopt(study, versions_);
    if (has_guests && !saved_guest_date(job.folder))
      save_guest_date(job.folder, date_for_new_guests());
    BatchEffort effort = slurm_ ? run_on_slurm(job, slurm_options()) : run_here(job);
    const BatchSurvey survey = survey_batch(study, job.folder);
    if (!effort.interrupted && !effort.failure) {
      try {
        write_tables(study, versions_, survey, job.folder);
      } catch (const std::runtime_error& error) {
        effort.failure = {{}, error.what()};
      }
    }
    return present(job, survey, effort);
  }

 private:
  void check_options() const {
    if (overwrite_ && !out_)
      throw InputError{
          {"--overwrite"}, "there is nothing to replace", "name the folder with --out"};
    if (!slurm_ && (tasks_ || !sbatch_.empty()))
      throw InputError{{tasks_ ? "--tasks" : "--sbatch"}, "it is only for Slurm", "add --slurm"};
    for (const Diagnostic& warning : read_sbatch_options(sbatch_).warnings) print_warning(warning);
    slurm_options();
  }

  ExecutorFactory executors_for(const std::filesystem::path& folder) const {
    // Every point would repeat its scenario's warnings.
    const auto warn_once = [said = warned_](const Diagnostic& warning) {
      if (said->insert(warning.message).second) print_warning(warning);
    };
    return executor_factory({.out = folder, .warn = warn_once, .say = print_note});
  }

  BatchJob job_for(const Study& study) const {
    BatchJob job{.study = study, .folder = out_.value_or(""), .build = build_identifier()};
    job.make_executor = executors_for(job.folder);
    if (jobs_) job.jobs = read_integer(option_entry("--jobs", *jobs_), 1, 256);
    return job;
  }

  SlurmOptions slurm_options() const {
    SlurmOptions options{.program = std::filesystem::read_symlink("/proc/self/exe"),
                         .sbatch_options = sbatch_,
                         .say = print_note};
    if (tasks_) options.tasks = read_integer(option_entry("--tasks", *tasks_), 1, 100'000);
    return options;
  }

  bool wait_for_earlier_job(const std::filesystem::path& folder) const {
    const std::optional<std::string> earlier = slurm_job_in(folder);
    if (!earlier) return true;
    if (!slurm_ || overwrite_)
      throw InputError{{folder.string()},
                       fmt::format("Slurm job {} is still writing to this folder", *earlier),
                       fmt::format("wait for it with --slurm, or run '{}'",
                                   slurm_cancel_command(folder, *earlier))};
    print_note(fmt::format("Waiting for Slurm job {}, which is still at work here", *earlier));
    return await_slurm(folder, print_note);
  }

  static BatchEffort run_here(const BatchJob& job) {
    const std::vector<std::size_t> to_do = survey_batch(job.study, job.folder).to_do;
    const ProgressBar bar;
    const auto start = std::chrono::steady_clock::now();
    return run_in_lanes(job, to_do, [&](const BatchProgress& made) {
      constexpr std::size_t width = 20;
      const auto elapsed = std::chrono::steady_clock::now() - start;
      bar.show(fmt::format("[{:-<{}}] {}/{} campaigns, {}, {}",
                           std::string(width * made.campaigns / to_do.size(), '#'), width,
                           made.campaigns, to_do.size(), counted(made.runs, "run"),
                           format_clock(std::chrono::duration_cast<Duration>(elapsed))));
    });
  }

  // It goes by the folder's copy of the study, so editing the files meanwhile mixes nothing.
  ExitStatus run_task() const {
    Study study = read_batch_manifest(out_.value_or(".")).study;
    const BatchJob job = job_for(study);
    study.inputs = study_inputs(study, job.folder);
    check_batch_fits(job.folder, study, versions_);
    const BatchEffort effort =
        run_in_lanes(job, still_to_do(job, read_slurm_task(*task_, study)), [](auto&) {});
    if (effort.refusal) throw InputError{*effort.refusal};
    if (effort.failure) print_error(*effort.failure);
    return effort.failure || effort.interrupted ? ExitStatus::no_verdict : ExitStatus::fine;
  }

  ExitStatus dry_run(const BatchJob& job) const {
    const Study& study = job.study;
    const ScratchFolder scratch;
    const std::filesystem::path folder = out_ && !overwrite_ ? job.folder : scratch.path();
    check_batch_fits(folder, study, versions_);
    const BatchSurvey survey = survey_batch(study, folder);
    const BatchEstimate estimate = estimate_batch(job, survey.to_do, scratch.path());
    const std::size_t done = study.campaign_count() - survey.to_do.size();
    if (json_) {
      print_json({{"total", study.campaign_count()},
                  {"done", done},
                  {"points", study.point_count()},
                  {"seeds", study.seeds.size()},
                  {"runs", estimate.runs},
                  {"runs_counted", estimate.counted},
                  {"estimated_seconds", to_seconds(estimate.time)}});
      return ExitStatus::fine;
    }
    print(study_shape(study));
    if (done > 0) print(fmt::format("{} done, {} to do\n", done, survey.to_do.size()));
    if (!study.generate_only)
      print(fmt::format("{}{} to do, if the rules pick as they would when all pass\n",
                        estimate.counted ? "" : "about ", counted(estimate.runs, "run")));
    print(fmt::format("about {} on this machine, with {}\n", format_duration(estimate.time),
                      counted(job.jobs.value_or(available_cores()), "job")));
    return ExitStatus::fine;
  }

  static void warn_of_oddities(const BatchSurvey& survey) {
    for (const Diagnostic& caveat : survey.caveats.warnings()) print_warning(caveat);
    if (survey.without_tests > 0)
      print_warning({{},
                     counted(survey.without_tests, "campaign") + " had no test case to run",
                     "suites.csv shows where; a threshold above every outage leaves no zone"});
    if (survey.errors > 0)
      print_warning({{},
                     "the harness failed in " + counted(survey.errors, "run"),
                     "runs.csv has the causes; the same command tries these again"});
    if (survey.verdicts.contains(Verdict::inconc) || survey.verdicts.contains(Verdict::none))
      print_warning({{},
                     "some campaigns reached no verdict",
                     "suites.csv shows which, and runs.csv what each check gave"});
    if (survey.builds.size() > 1)
      print_warning(
          {{},
           fmt::format("these results come from {} builds of notspot", survey.builds.size()),
           "times.csv tells them apart; --overwrite makes all of them with this one"});
  }

  ExitStatus present(const BatchJob& job, const BatchSurvey& survey,
                     const BatchEffort& effort) const {
    const Study& study = job.study;
    const bool stopped = effort.interrupted || effort.failure;
    const Verdict verdict = verdict_of_campaigns({survey.verdict}, stopped);
    const std::string folder = job.folder.string();
    warn_of_oddities(survey);
    for (const auto& trouble : {effort.refusal, effort.failure})
      if (trouble) print_error(*trouble);
    std::vector<ReportSection> sections;
    const std::string page = job.folder / report_file;
    if (report_ && !stopped && survey.done > 0) {
      ComparedResults comparison = load_comparison({folder});
      sections = compare_sections(comparison);
      write_comparison_page(comparison, sections, page);
    }
    if (json_) {
      print_json({{"total", study.campaign_count()},
                  {"done", survey.done},
                  {"runs", survey.runs},
                  {"failed", survey.failed},
                  {"errors", survey.errors},
                  {"new_campaigns", effort.made.campaigns},
                  {"new_runs", effort.made.runs},
                  {"verdict", to_string(verdict)},
                  {"caveats", survey.caveats},
                  {"folder", folder}});
    } else {
      print(study_shape(study));
      print(fmt::format("{} done, {} of them now{}\n", survey.done, effort.made.campaigns,
                        study.generate_only ? ""
                                            : fmt::format("; {} of {} failed", survey.failed,
                                                          counted(survey.runs, "run"))));
      print_findings(sections);
      print(stopped ? fmt::format("To carry on, run it again with --out {}\n", shell_path(folder))
                    : fmt::format("Tables: {}\nReport: {}\n",
                                  printable((job.folder / (study.generate_only ? suites_table_file
                                                                               : runs_table_file))
                                                .string()),
                                  sections.empty()
                                      ? fmt::format("{} compare {} -o report.html",
                                                    shell_word(program_name()), shell_path(folder))
                                      : printable(page)));
    }
    if (effort.refusal) return ExitStatus::bad_input;
    return study.generate_only && !stopped ? ExitStatus::fine : exit_status_of(verdict);
  }

  std::string file_;
  std::optional<std::string> out_;
  std::optional<std::string> jobs_;
  std::optional<std::string> tasks_;
  std::optional<std::string> task_;
  std::vector<std::string> sbatch_;
  bool dry_run_ = false;
  bool overwrite_ = false;
  bool report_ = false;
  bool slurm_ = false;
  bool json_ = false;
  std::shared_ptr<std::set<std::string>> warned_ = std::make_shared<std::set<std::string>>();
  Versions versions_ = program_versions();
};

}  // namespace

CommandInfo batch_command() {
  return {"batch", "Run a study: a campaign for each point of a sweep and each seed",
          std::make_unique<BatchCommand>()};
}

}  // namespace notspot
