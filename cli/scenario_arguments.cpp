#include "cli/scenario_arguments.h"

#include <limits>

#include "model/keys/sections.h"
#include "model/keys/values.h"
#include "model/scenario_reader.h"
#include "model/written_suite.h"

namespace notspot {

void ScenarioArguments::declare(Arguments& arguments) {
  if (allow_several_)
    arguments.positionals("SCENARIO", files_,
                          "The scenario, a YAML file; several share one campaign");
  else
    arguments.positional("SCENARIO", files_.front(), "The scenario, a YAML file");
  arguments.repeated_option("--set", "KEY=VALUE", overrides_,
                            "Override a scenario key, such as app.sample=5s; VALUE is YAML");
  arguments.option("--threshold", "P", threshold_, "Parts with an outage above this are limited");
  arguments.option("--criterion", "C", criterion_,
                   "What the test cases must cover; A+B asks for both");
  arguments.offer(criterion_names());
}

Scenario ScenarioArguments::load(const std::vector<std::string>& further) const {
  return load_nth(0, further);
}

Scenario ScenarioArguments::load_nth(std::size_t position,
                                     const std::vector<std::string>& further) const {
  // The options become overrides so that a result folder records them. They are read here first
  // so that an error names the option.
  std::vector<std::string> overrides = overrides_;
  if (threshold_) {
    read_probability(option_entry("--threshold", *threshold_));
    overrides.push_back("threshold=" + *threshold_);
  }
  if (criterion_) {
    read_criteria(option_entry("--criterion", *criterion_));
    overrides.push_back("criterion=" + *criterion_);
  }
  overrides.insert(overrides.end(), further.begin(), further.end());
  Scenario scenario = read_scenario(files_.at(position), overrides);
  if (!allow_ttcn3_) require_process(scenario);
  return scenario;
}

void SeedArgument::declare(Arguments& arguments) {
  arguments.option("--seed", "N", text_, "The same seed gives the same result (default: 1)");
}

Seed SeedArgument::value() const {
  if (!text_) return 1;
  return static_cast<Seed>(
      read_integer(option_entry("--seed", *text_), 0, std::numeric_limits<std::int64_t>::max()));
}

}  // namespace notspot
