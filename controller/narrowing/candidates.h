// Runs reductions, each just as 'run' would run its saved scenario.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "controller/narrowing/reduced_scenario.h"
#include "controller/narrowing/shrink.h"

namespace notspot {

struct OutOfRuns : std::exception {};

struct CandidateRun {
  std::string yaml;
  Judgement judgement;
  TrialSize size;
};

class Candidates {
 public:
  // The references must outlive this.
  Candidates(const CampaignResults& results, const ExecutorFactory& make_executor,
             const std::filesystem::path& folder, const std::filesystem::path& scratch,
             const ShrinkOptions& options);

  // Nothing where it is no valid scenario. It is run only once for a seed, unless `afresh`. Throws
  // OutOfRuns and Interrupted.
  const std::optional<CandidateRun>& run(const Reduction& reduction, Seed seed,
                                         bool afresh = false);

  std::size_t runs() const { return runs_; }

 private:
  CandidateRun execute(const std::string& yaml, Seed seed);

  const Process& process_;
  const ExecutorFactory& make_executor_;
  const ShrinkOptions& options_;
  ReducedScenarios scenarios_;
  std::filesystem::path file_;
  std::filesystem::path history_;
  std::map<std::pair<std::string, Seed>, std::optional<CandidateRun>> known_;
  std::size_t runs_ = 0;
  Duration simulated_{};
};

// All but the steps. A history that cannot be read has no outages.
TrialSize size_of_run(const Scenario& scenario, const Variation& variation, Duration length,
                      const std::filesystem::path& history);

}  // namespace notspot
