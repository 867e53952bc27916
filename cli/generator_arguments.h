// The arguments of every command that makes or reads a suite.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/scenario_arguments.h"
#include "generator/saved_suite.h"

namespace notspot {

class GeneratorArguments {
 public:
  // --algorithm, --portfolio, --cost, --max-length and --time-limit.
  void declare(Arguments& arguments);

  // The options as overrides of the scenario's `generator` key, for ScenarioArguments::load.
  std::vector<std::string> overrides() const;
  bool any_given() const { return time_limit_ || !overrides().empty(); }
  // The time limit starts with this call.
  GenerateOptions options(Seed seed) const;

 private:
  std::optional<std::string> algorithm_;
  std::optional<std::string> portfolio_;
  std::optional<std::string> cost_;
  std::optional<std::string> max_length_;
  std::optional<std::string> time_limit_;
};

// With the overrides that the suite remembers, unless they are given anew.
Scenario scenario_for_suite(Scenario scenario, const SavedSuite& suite, const std::string& file);

// Warns of each goal that the limit on length rules out, and of a search that was cut short.
void warn_of_shortfalls(const Scenario& scenario, const Suite& suite);

}  // namespace notspot
