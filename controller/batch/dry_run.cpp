#include "controller/batch/dry_run.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "controller/batch/scatter.h"
#include "controller/batch/study_reader.h"
#include "generator/generate.h"

namespace notspot {
namespace {

using namespace std::chrono_literals;
using EstimateClock = std::chrono::steady_clock;

constexpr auto planning_time = 10s;
constexpr double timing_seconds = 3;
constexpr std::size_t most_timed_points = 6;
constexpr std::size_t timed_runs_per_point = 3;

double seconds_since(EstimateClock::time_point start) {
  return std::chrono::duration<double>(EstimateClock::now() - start).count();
}

// Keeps nothing.
class ScratchStore final : public RunStore {
 public:
  explicit ScratchStore(std::filesystem::path folder) : folder_{std::move(folder)} {}
  RunFiles pending_files() override { return {folder_ / (std::to_string(++count_) + ".jsonl")}; }
  void append(const Record& /*record*/, const RunFiles& files) override { files.remove(); }
  void finish(Ending /*ending*/) override {}

 private:
  std::filesystem::path folder_;
  std::size_t count_ = 0;
};

// How this machine compares with what the executors expect.
class Calibration {
 public:
  explicit Calibration(std::filesystem::path scratch) : scratch_{std::move(scratch)} {}

  void sample(const PreparedPoint& prepared, const std::vector<TestCase>& tests, Seed seed) {
    if (points_ == most_timed_points || measured_ > timing_seconds ||
        prepared.executor->traits().on_wall_clock)
      return;
    CampaignOptions options = prepared.campaign_options(seed);
    options.budget = std::min(timed_runs_per_point, options.budget.value_or(timed_runs_per_point));
    Campaign campaign = prepared.campaign(tests, options);
    const double expected = to_seconds(campaign.estimate(*prepared.executor).total);
    if (expected > timing_seconds) return;
    ScratchStore store{scratch_};
    const auto start = EstimateClock::now();
    if (campaign.run(*prepared.executor, scratch_, store).ending == Ending::interrupted)
      throw std::runtime_error{"the estimate was interrupted"};
    measured_ += seconds_since(start);
    expected_ += expected;
    ++points_;
  }

  double factor() const { return expected_ > 0 ? measured_ / expected_ : 1; }

 private:
  std::filesystem::path scratch_;
  std::size_t points_ = 0;
  double measured_ = 0;
  double expected_ = 0;
};

// Sums over the campaigns that were planned.
struct Workload {
  double campaigns = 0;
  double runs = 0;
  double generating = 0;  // Seconds, as are the next two.
  double simulating = 0;
  double waiting = 0;

  void add(const Workload& other, double times) {
    campaigns += times * other.campaigns;
    runs += times * other.runs;
    generating += times * other.generating;
    simulating += times * other.simulating;
    waiting += times * other.waiting;
  }
};

Workload plan_one(const BatchJob& job, const PreparedPoint& prepared, Seed seed,
                  Calibration* calibration) {
  const auto start = EstimateClock::now();
  const Suite suite = prepared.suite(seed);
  Workload load{.campaigns = 1, .generating = seconds_since(start)};
  if (job.study.generate_only || suite.tests.empty()) return load;
  CampaignOptions options = prepared.campaign_options(seed);
  options.jobs = job.jobs ? 1 : prepared.jobs_for(1);
  const Estimate estimate = prepared.campaign(suite.tests, options).estimate(*prepared.executor);
  load.runs = static_cast<double>(estimate.runs);
  (prepared.executor->traits().on_wall_clock ? load.waiting : load.simulating) =
      to_seconds(estimate.total);
  // Each scattered defect takes about one more simulation.
  const std::size_t scattered =
      scatter_defects(job.study.scatter, prepared.scenario.process, prepared.zones, seed).size();
  if (load.runs > 0) load.simulating *= 1 + static_cast<double>(scattered) / load.runs;
  if (calibration) calibration->sample(prepared, suite.tests, seed);
  return load;
}

}  // namespace

BatchEstimate estimate_batch(const BatchJob& job, const std::vector<std::size_t>& campaigns,
                             const std::filesystem::path& scratch) {
  if (campaigns.empty()) return {};
  const Study& study = job.study;
  std::map<std::size_t, std::vector<Seed>> seeds_by_point;
  for (const std::size_t campaign : campaigns)
    seeds_by_point[study.point_of(campaign)].push_back(study.seed_of(campaign));
  std::vector<std::pair<std::size_t, std::vector<Seed>>> points{seeds_by_point.begin(),
                                                                seeds_by_point.end()};
  Random{1}.shuffle(points);

  // Each point has an even share of the time, and gets at least one seed while any is left.
  Calibration calibration{scratch};
  Workload total;
  std::size_t planned = 0;
  const auto start = EstimateClock::now();
  for (const auto& [index, seeds] : points) {
    if (planned > 0 && EstimateClock::now() - start > 2 * planning_time) break;
    const PreparedPoint prepared{study, index, job.make_executor};
    Workload load;
    std::optional<EstimateClock::time_point> until;
    for (const Seed seed : seeds) {
      if (until && EstimateClock::now() > *until) break;
      try {
        load.add(plan_one(job, prepared, seed, until ? nullptr : &calibration), 1);
      } catch (const InputError& error) {
        throw error_in_study(study, prepared.point, error.diagnostic());
      }
      ++planned;
      if (!until) until = EstimateClock::now() + Duration{planning_time} / std::ssize(points);
    }
    total.add(load, static_cast<double>(seeds.size()) / load.campaigns);
  }

  const double scale = static_cast<double>(campaigns.size()) / total.campaigns;
  const auto jobs = static_cast<double>(job.jobs.value_or(available_cores()));
  const double cores = std::min(jobs, static_cast<double>(available_cores()));
  const double seconds =
      (total.generating + total.simulating * calibration.factor()) / cores + total.waiting / jobs;
  constexpr double ten_years = 3.2e8;
  return {.runs = static_cast<std::size_t>(std::llround(total.runs * scale)),
          .counted = planned == campaigns.size(),
          .time = from_seconds(std::min(seconds * scale, ten_years))};
}

}  // namespace notspot
