// Makes the test cases for a scenario.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/random.h"
#include "generator/coverage.h"
#include "model/trial.h"
#include "model/zones.h"

namespace notspot {

// How one algorithm of a portfolio fared.
struct Attempt {
  enum class Status {
    finished,
    stopped,  // It ran out of work or time before it had a suite.
    skipped   // A suite was already proven minimal, or the time was up.
  };

  Algorithm algorithm = Algorithm::spc;
  Status status = Status::skipped;
  // Where it finished; tests that were kept count too.
  std::size_t tests = 0;
  std::size_t steps = 0;
  std::int64_t cost = 0;
};

// A goal that fits on no test case of the allowed length.
struct TooLong {
  CoverageItem item;
  std::size_t steps_needed = 0;
};

// Costs are in steps, or in microseconds where `cost` is the duration.
struct Suite {
  Criterion criterion = Criterion::all_border_pairs;
  double threshold = 0.5;
  std::string algorithm;  // As asked for.
  std::vector<TestCase> tests;
  std::int64_t lower_bound = 0;  // No suite for the same goals and limit costs less.
  SuiteCost cost = SuiteCost::steps;
  std::int64_t total_cost = 0;
  std::optional<Algorithm> found_by;
  std::vector<Attempt> attempts;
  std::vector<TooLong> too_long;
  std::size_t kept = 0;      // That many of the first tests were given, not made.
  bool interrupted = false;  // By `should_stop`, so the same seed may give another suite.
  Criteria more_criteria;    // Those after the first.
  // Goals that no path meets as far as the variables were followed. They may still be feasible.
  std::vector<CoverageItem> undecided;
  std::string bound_reached_on;           // The variable to blame for them.
  std::optional<std::size_t> walk_steps;  // The budget, where it is a random walk.

  bool optimal() const { return total_cost == lower_bound && !walk_steps; }
};

Criteria criteria_of(const Suite& suite);

struct GenerateOptions {
  Seed seed = 1;
  // Valid test cases that the suite is to begin with; only what they miss is added.
  std::vector<TestCase> keep;
  // Ids that no new test case gets, so that old results are not taken for its own.
  std::vector<std::string> retired_ids;
  // Asked now and then. Once it holds, the best suite so far is returned.
  std::function<bool()> should_stop;
};

// Empty where no goal is feasible. Follows `scenario.generator`. Throws InputError.
Suite generate_suite(const Scenario& scenario, const Zones& zones,
                     const GenerateOptions& options = {});

std::size_t count_steps(const std::vector<TestCase>& tests);
// In steps or in microseconds, as the scenario counts.
std::int64_t cost_of_tests(const Scenario& scenario, const std::vector<TestCase>& tests);
std::vector<Path> paths_of(const std::vector<TestCase>& tests);

}  // namespace notspot
