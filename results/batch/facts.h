// What tables and comparisons need to know of a campaign, once its histories are gone.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/random.h"
#include "history/judgement.h"
#include "model/trial.h"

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

// By Check. No value where the check is off.
using CheckVerdicts = std::array<std::optional<Verdict>, all_checks.size()>;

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
};

}  // namespace notspot
