// A suite that was saved earlier, and how much of it holds for the model as it is now.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "generator/generate.h"

namespace notspot {

inline constexpr int suite_format = 1;

// By name, since the model may have changed.
struct SavedTest {
  std::string id;
  std::vector<std::string> steps;
  std::vector<std::string> transitions;  // One fewer than the steps, or none.
  // The numbers of each crossing's first and last step, from 1. Empty where they were not saved.
  std::vector<std::pair<std::size_t, std::size_t>> crossings;
};

struct SavedSuite {
  std::vector<SavedTest> tests;
  // What the command line asked of the suite, such as its criterion: each "key=VALUE".
  std::vector<std::string> overrides;
};

// Those of the scenario's overrides that a saved suite remembers.
std::vector<std::string> remembered_overrides(const Scenario& scenario);

// Throws InputError.
SavedSuite read_saved_suite(const std::filesystem::path& file);

struct ReviewedTest {
  std::string id;
  std::optional<Path> path;      // None where it is obsolete.
  std::string reason;            // Why it is.
  bool crossings_moved = false;  // It is valid, but the link no longer goes down where it did.
};

struct SuiteReview {
  std::vector<ReviewedTest> tests;  // In the suite's order.
  Coverage coverage;                // By the valid ones.
  bool must_cover = true;           // A random walk need not.

  std::vector<TestCase> valid_tests() const;
  std::vector<std::string> obsolete_ids() const;
  bool up_to_date() const {
    return obsolete_ids().empty() && (!must_cover || coverage.missing.empty());
  }
};

SuiteReview review_suite(const Scenario& scenario, const Zones& zones, const SavedSuite& suite);

}  // namespace notspot
