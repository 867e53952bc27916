// The campaigns that a report compares, and the factors by which they differ.
#pragma once

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "history/event.h"
#include "model/scenario.h"
#include "results/batch/facts.h"
#include "results/batch/study.h"
#include "results/caveats.h"

namespace notspot {

// By key: "model", "threshold", "criterion", "algorithm", "strategy", "defect" (the faults that
// are switched on), "folder", and any other key that was overridden.
using Factors = std::map<std::string, std::string>;

// One measurement over a point's campaigns.
struct Measured {
  std::vector<double> means;  // Of each campaign's runs that have it.
  std::size_t runs = 0;
  double least = HUGE_VAL;
  double most = -HUGE_VAL;

  void add(const Measured& more) {
    means.insert(means.end(), more.means.begin(), more.means.end());
    runs += more.runs;
    least = std::min(least, more.least);
    most = std::max(most, more.most);
  }
};

// What campaigns share that differ only in their seed.
struct ComparedPoint {
  std::size_t folder = 0;
  Factors factors;
  ScenarioSource source;  // With no texts: those are in `texts`, which points share.
  std::shared_ptr<const ScenarioSource> texts;
  std::shared_ptr<const Process> process;  // The same pointer for the same process.
  std::string problem;                     // The same wherever the shortest suite must be.
  std::string strategy;
  std::optional<std::size_t> budget;
  std::size_t faults = 0;
  std::size_t unreachable = 0;                                // Limited parts.
  std::map<std::pair<StepId, LinkPlan>, Exposure> exposures;  // Summed over all runs.
  std::map<std::string, Measured> measured;
};

struct ComparedRun {
  std::string name;
  std::size_t test = 0;
  Seed trial = 0;  // A digest of its steps and its variation, whatever its test case's id.
  Verdict verdict = Verdict::none;
  CheckVerdicts checks;
  double simulated = 0;
  std::size_t covered = 0;  // The goals executed up to and including this run.
  Seed seed = 0;
  Seed history_digest = 0;
  std::size_t steps = 0;
};

struct ComparedDefect {
  std::string name;  // Empty where it is the campaign's only fault, which its factor names.
  DefectKind kind = DefectKind::anywhere;
  bool met = false;            // Some run had an outage at its place.
  double found_in = HUGE_VAL;  // The run's number.
};

struct ComparedCampaign {
  std::shared_ptr<ComparedPoint> point;
  Seed seed = 0;
  std::filesystem::path place;  // Where its histories are.
  SuiteFacts suite;             // Only a point's first campaign still has the test cases.
  std::size_t tests = 0;
  std::vector<ComparedRun> runs;
  std::vector<ComparedDefect> defects;  // Its faults, or those that were scattered.
  std::size_t failing_anyway = 0;       // Runs, as DefectOutcome has it.
  std::size_t untried = 0;

  bool has_scattered_defects() const { return !defects.empty() && point->faults == 0; }
  const std::string& factor(const std::string& key) const;
};

struct ComparedFolder {
  std::string name;
  std::string study;  // Empty for the folder of one run.
  std::string versions;
  std::size_t planned = 0;  // Campaigns.
  std::size_t finished = 0;
  Verdict verdict = Verdict::none;  // As `run` or `batch` gave it.
  Caveats caveats;
  std::vector<Setting> swept;  // Each value of each swept key.
};

struct RecoveredHistory {
  History history;
  Expectations expect;
  bool simulated_again = false;
};

struct ComparedResults {
  std::vector<ComparedFolder> folders;
  std::vector<ComparedCampaign> campaigns;
  std::string program = "notspot";
  // Of the run at that position, if it can be had.
  std::function<std::optional<RecoveredHistory>(const ComparedCampaign&, std::size_t)> history_of;
  std::vector<ComparedCampaign> copies;  // What settle_factors took out of `campaigns`.
  // The measurements to show, and the factor to plot them against. By default all, and any.
  std::vector<std::string> measures;
  std::optional<std::string> against;
};

// Call it once all are loaded. Tells models and folders apart where their names do not, and sets
// aside campaigns that are another's copy, which would count double.
void settle_factors(ComparedResults& comparison);

using Campaigns = std::vector<const ComparedCampaign*>;
using FactorKeys = std::vector<std::string>;

Campaigns all_campaigns(const ComparedResults& comparison);
Campaigns with_runs(const Campaigns& campaigns);

// "model", and the keys that differ among the campaigns, in the order of a table's columns.
FactorKeys varying_factors(const Campaigns& campaigns);
// The same, but with the model only if there are several.
FactorKeys differing_factors(const Campaigns& campaigns);
FactorKeys without(FactorKeys keys, const FactorKeys& unwanted);

struct CampaignGroup {
  std::vector<std::string> labels;  // One for each key.
  Campaigns campaigns;
};

// In the order in which each first appears. The key "seed" may be among them.
std::vector<CampaignGroup> group_by(const Campaigns& campaigns, const FactorKeys& keys);
// "warehouse, threshold 0.5, each-border-once"
std::string describe_group(const FactorKeys& keys, const std::vector<std::string>& labels);

}  // namespace notspot
