// Where a campaign's test cases come from: a saved suite, or the generator.
#pragma once

#include "cli/generator_arguments.h"

namespace notspot {

class SuiteArguments {
 public:
  // --suite, and the generator's options.
  void declare(Arguments& arguments);

  // Also reads the saved suite, whose criterion and threshold may apply.
  Scenario load(const ScenarioArguments& arguments, std::vector<std::string> further = {});
  Scenario load_nth(std::size_t position, const ScenarioArguments& arguments,
                    std::vector<std::string> further);
  // Nothing where a saved test case is obsolete, after printing why. Throws InputError where there
  // is no test case for want of length, or in the saved suite.
  std::optional<std::vector<TestCase>> tests(const Scenario& scenario, const Zones& zones,
                                             Seed seed, bool json) const;

 private:
  GeneratorArguments generator_;
  std::optional<std::string> file_;
  SavedSuite saved_;
};

// With the command that brings the suite up to date, if it is not.
void print_review(const Scenario& scenario, const Zones& zones, const SuiteReview& review,
                  const std::string& file, bool json);

}  // namespace notspot
