// All that a list of criteria asks of a suite, and what paths meet of it.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "generator/coverage.h"

namespace notspot {

// Refers to the zones, which must outlive it.
class GoalSet {
 public:
  // Throws InputError past the limits on prime paths and on pairs of transitions.
  GoalSet(const Zones& zones, Criteria criteria);

  const Criteria& criteria() const { return criteria_; }
  bool asks_for(Criterion criterion) const;
  // Ascending, as are the lists below. Those of a random walk are the transitions.
  const std::vector<Goal>& goals() const { return goals_; }
  const std::vector<std::vector<StepId>>& prime_paths() const { return prime_paths_; }

  std::optional<std::size_t> position_of(const Goal& goal) const;
  // The goal of two transitions in a row, which has no position unless the criteria ask for it.
  Goal pair_of(TransitionId first, TransitionId second) const;

  std::vector<Goal> met_by(const Path& path) const;
  // Those of `goals` that none of the paths meets.
  std::vector<Goal> missed(const std::vector<Goal>& goals, const std::vector<Path>& paths) const;

  CoverageItem describe(const Process& process, const Goal& goal) const;
  std::vector<CoverageItem> items_covered(const Process& process, const Path& path) const;
  Coverage measure(const Process& process, const std::vector<Path>& paths) const;

 private:
  void add_goals(Criterion criterion);
  void add_transition_pairs();
  void add_prime_paths_met(const Path& path, std::vector<Goal>& met) const;

  const Zones& zones_;
  Criteria criteria_;
  std::vector<Goal> goals_;
  std::vector<std::pair<TransitionId, TransitionId>> transition_pairs_;
  std::vector<std::vector<StepId>> prime_paths_;
};

}  // namespace notspot
