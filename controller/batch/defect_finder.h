// Decides which defects of the built-in software a campaign found.
//
// A run finds a defect if its trial meets the defect's place, and a check fails with that defect
// alone which passes with none. What the run itself does not show is simulated, with its seed.
#pragma once

#include <functional>
#include <set>

#include "controller/executor.h"
#include "model/placed_faults.h"
#include "results/batch/facts.h"
#include "results/folder_layout.h"

namespace notspot {

// Anywhere, or the kind of its place.
DefectKind kind_of(const FaultPlace& place, const Zones& zones);
std::vector<DefectFacts> defect_facts(const Process& process, const Zones& zones,
                                      const std::vector<PlacedFault>& defects);

class DefectFinder {
 public:
  // The defects are the scenario's own faults, or else it has none and they were scattered.
  // `scratch` gives the place for a simulation's files. The scenario and the zones outlive this.
  DefectFinder(const Scenario& scenario, const Zones& zones, std::vector<PlacedFault> defects,
               ExecutorFactory make_executor, std::function<RunFiles()> scratch);

  // Takes the runs in order. A defect is found only once. Throws Interrupted on Ctrl-C.
  DefectOutcome outcome_of(const Trial& trial, const RunFacts& run);
  // In its place, for a run whose outcome is known.
  void recall(const DefectOutcome& outcome);

 private:
  std::vector<std::size_t> met_by(const Trial& trial, Seed seed) const;
  // No value where the trial cannot be simulated.
  std::optional<CheckVerdicts> simulate(const std::vector<PlacedFault>& faults, const Trial& trial,
                                        Seed seed) const;

  const Scenario& scenario_;
  const Zones& zones_;
  std::vector<PlacedFault> defects_;
  ExecutorFactory make_executor_;
  std::function<RunFiles()> scratch_;
  bool switched_on_;
  std::set<std::size_t> found_;
};

}  // namespace notspot
