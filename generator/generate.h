// Makes the test cases for a scenario.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "model/random.h"
#include "model/trial.h"
#include "model/zones.h"

namespace notspot {

struct Suite {
  Criterion criterion = Criterion::all_border_pairs;
  double threshold = 0.5;
  std::string algorithm;
  std::vector<TestCase> tests;
  std::int64_t lower_bound = 0;
};

struct GenerateOptions {
  Seed seed = 1;
};

// Empty where no pair is feasible.
Suite generate_suite(const Scenario& scenario, const Zones& zones,
                     const GenerateOptions& options = {});

}  // namespace notspot
