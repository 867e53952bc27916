#include "controller/batch/batch_campaign.h"

#include <fmt/core.h>

#include "base/system/host.h"
#include "controller/batch/defect_finder.h"
#include "controller/batch/fact_finder.h"
#include "controller/batch/scatter.h"
#include "controller/single_run.h"
#include "generator/generate.h"
#include "results/batch/batch_folder.h"
#include "results/batch/journal.h"
#include "results/manifest.h"
#include "results/outcome.h"

namespace notspot {
namespace {

namespace fs = std::filesystem;

class Stopwatch {
 public:
  // The seconds since the last call.
  double lap() {
    const auto before = std::exchange(last_, std::chrono::steady_clock::now());
    return std::chrono::duration<double>(last_ - before).count();
  }

 private:
  std::chrono::steady_clock::time_point last_ = std::chrono::steady_clock::now();
};

// A campaign's folder gets a manifest, and so becomes one that `replay` opens, with the first
// history that is kept.
class JournalStore final : public RunStore {
 public:
  JournalStore(const CampaignResults& results, const FactFinder& finder, JournalWriter& journal,
               const fs::path& folder, Keep keep, const std::function<void()>& before_logging)
      : results_{results},
        finder_{finder},
        journal_{journal},
        folder_{fs::absolute(folder)},
        keep_{keep},
        before_logging_{before_logging} {
    remove_drafts(folder_);
    fs::remove_all(folder_ / pending_folder);
    fs::create_directory(folder_ / pending_folder);
  }
  ~JournalStore() override {
    std::error_code ignored;
    fs::remove_all(folder_ / pending_folder, ignored);
  }
  JournalStore(const JournalStore&) = delete;
  JournalStore& operator=(const JournalStore&) = delete;

  RunFiles pending_files() override {
    return {folder_ / pending_folder / fmt::format("{}.jsonl", ++pending_count_)};
  }

  // Before the first run. The journal may hold earlier ones.
  void look_for(std::vector<PlacedFault> defects, const PreparedPoint& prepared,
                const ExecutorFactory& make_executor) {
    if (defects.empty()) return;
    defects_.emplace(prepared.scenario, prepared.zones, std::move(defects), make_executor,
                     [this] { return pending_files(); });
    read_journal(folder_ / journal_file, {.run = [&](const RunFacts& run) {
                   if (run.defects) defects_->recall(*run.defects);
                 }});
  }

  void append(const Record& record, const RunFiles& files) override {
    before_logging_();
    const Trial& trial = results_.trials[record.trial];
    RunFacts facts = finder_.facts_of(record, trial, files.history);
    if (defects_) facts.defects = defects_->outcome_of(trial, facts);
    const RunFiles kept{folder_ / record.history};
    if (has_runs_folder_) kept.remove();  // Those of an earlier attempt.
    if (keeps(keep_, record.judgement.verdict))
      move(files, kept);
    else
      files.remove();
    journal_.append(record, facts, stopwatch_.lap());
  }

  // The only history may have been that of an error, which has now been run again.
  void finish(Ending /*ending*/) override {
    if (fs::exists(folder_ / runs_folder) && !fs::is_empty(folder_ / runs_folder)) return;
    fs::remove(folder_ / manifest_file);
    fs::remove(folder_ / runs_folder);
  }

 private:
  void move(const RunFiles& from, const RunFiles& to) {
    if (!std::exchange(has_manifest_, true)) {
      write_manifest(results_);
      fs::create_directory(folder_ / runs_folder);
    }
    fs::rename(from.history, to.history);
    if (fs::exists(from.folder())) fs::rename(from.folder(), to.folder());
  }

  const CampaignResults& results_;
  const FactFinder& finder_;
  JournalWriter& journal_;
  fs::path folder_;
  Keep keep_;
  const std::function<void()>& before_logging_;
  std::optional<DefectFinder> defects_;
  Stopwatch stopwatch_;
  std::size_t pending_count_ = 0;
  bool has_manifest_ = false;
  bool has_runs_folder_ = fs::exists(folder_ / runs_folder);
};

}  // namespace

bool run_batch_campaign(const BatchJob& job, const PreparedPoint& prepared, Seed seed,
                        std::size_t workers, const std::function<void()>& before_logging) {
  const Keep keep = job.study.keep;
  const fs::path folder = job.folder / campaign_path(prepared.point, seed);
  Stopwatch stopwatch;
  const Suite suite = prepared.suite(seed);
  JournalEnd end{
      .keep = keep, .generate_seconds = stopwatch.lap(), .host = host_name(), .build = job.build};
  SuiteFacts facts = suite_facts(prepared.scenario, prepared.zones, suite);
  const Process& process = prepared.scenario.process;
  const std::vector<PlacedFault> scattered =
      scatter_defects(job.study.scatter, process, prepared.zones, seed);
  facts.scattered = defect_facts(process, prepared.zones, scattered);
  if (job.study.generate_only || suite.tests.empty()) {
    fs::create_directory(folder);
    JournalWriter{folder / journal_file, facts, [](const Record&) { return false; }}.finish(end);
    return true;
  }

  CampaignOptions options = prepared.campaign_options(seed);
  options.jobs = job.jobs ? workers : prepared.jobs_for(workers);
  Campaign campaign = prepared.campaign(suite.tests, options);
  facts.trials = campaign.results().trials.size();
  const auto still_stands = [&](Record record) {
    const Verdict verdict = record.judgement.verdict;
    // Where runs build on each other, a part of a campaign saves no time.
    return prepared.executor->traits().may_run_ahead && verdict != Verdict::error &&
           (!keeps(keep, verdict) || fs::exists(folder / record.history)) &&
           campaign.recall(std::move(record));
  };
  fs::create_directory(folder);
  JournalWriter journal{folder / journal_file, facts, still_stands};
  try {
    const FactFinder finder{prepared.scenario, prepared.zones, suite.tests};
    JournalStore store{campaign.results(), finder, journal, folder, keep, before_logging};
    fs::remove_all(folder / program_files_folder);  // An earlier attempt may have left a part.
    store.look_for(scattered.empty() ? faults_of(prepared.scenario.app) : scattered, prepared,
                   job.make_executor);
    end.ending = campaign.run(*prepared.executor, folder, store).ending;
  } catch (const Interrupted&) {
    return false;
  }
  if (end.ending == Ending::interrupted) return false;
  if (!holds_results(folder)) fs::remove_all(folder / program_files_folder);
  end.verdict = outcome_of(campaign.results()).verdict;
  end.caveats = campaign_caveats(campaign.results());
  journal.finish(end);
  return true;
}

}  // namespace notspot
