// What tables and comparisons need to know of a campaign, once its histories are gone.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/random.h"
#include "history/judgement.h"
#include "model/trial.h"
#include "results/batch/defect_facts.h"

namespace notspot {

struct SuiteFacts {
  double threshold = 0;
  std::string criterion;
  std::string algorithm;
  std::size_t total_steps = 0;
  bool in_seconds = false;  // Whether the next two are durations. Otherwise they are steps.
  double cost = 0;
  double lower_bound = 0;
  std::size_t goals = 0;    // What the criterion asks for.
  std::size_t planned = 0;  // Those of them that the suite meets.
  std::size_t trials = 0;
  std::vector<TestCase> tests;
  std::vector<DefectFacts> scattered;
};

// What the scenario has the harness do to the link during a step.
enum class LinkPlan { left_up, sampled, cut };

// A step's visits under one plan. Times are in seconds.
struct Exposure {
  StepId step = 0;
  LinkPlan plan = LinkPlan::left_up;
  std::size_t visits = 0;
  double time = 0;
  double modelled = 0;  // The time, weighted by the outage probability.
  double down = 0;      // As the history has it.

  void add(const Exposure& more) {
    *this = {more.step,
             more.plan,
             visits + more.visits,
             time + more.time,
             modelled + more.modelled,
             down + more.down};
  }
};

// A run's verdicts by the name of the check, with none for one that is off. The built-in checks are
// held by position, which keeps a million runs small.
class CheckVerdicts : public std::array<std::optional<Verdict>, all_checks.size()> {
 public:
  void set(std::string_view name, Verdict verdict) {
    if (const auto check = check_named(name))
      at(static_cast<std::size_t>(*check)) = verdict;
    else
      others_[std::string{name}] = verdict;
  }

  std::map<std::string, Verdict> by_name() const {
    std::map<std::string, Verdict> all = others_;
    for (std::size_t i = 0; i < size(); ++i)
      if (at(i)) all.emplace(all_checks[i].name, *at(i));
    return all;
  }

  std::vector<std::string> failed() const {
    std::vector<std::string> names;
    for (const auto& [name, verdict] : by_name())
      if (verdict == Verdict::fail) names.push_back(name);
    return names;
  }

 private:
  std::map<std::string, Verdict> others_;
};

// The columns of a table of checks: the built-in ones, then the rest of `seen`.
inline std::vector<std::string> check_columns(const std::set<std::string>& seen) {
  std::vector<std::string> names;
  names.reserve(all_checks.size());
  for (const CheckInfo& info : all_checks) names.emplace_back(info.name);
  for (const std::string& name : seen)
    if (!check_named(name)) names.push_back(name);
  return names;
}

struct RunFacts {
  std::size_t number = 0;
  std::string name;
  std::size_t test = 0;  // Its position in SuiteFacts::tests.
  std::string rule;
  Seed seed = 0;
  Verdict verdict = Verdict::none;
  CheckVerdicts checks;
  std::string error;
  double simulated = 0;               // Seconds, as is `down`.
  double down = 0;                    // Summed over the devices.
  std::vector<std::size_t> executed;  // The goals that its history shows, as positions among all.
  std::vector<Exposure> exposures;
  std::map<std::string, double> measurements;
  Seed history_digest = 0;
  std::optional<DefectOutcome> defects;  // None without defects, or from the first release.
};

}  // namespace notspot
