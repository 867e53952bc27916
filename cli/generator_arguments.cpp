#include "cli/generator_arguments.h"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "base/text/text.h"
#include "cli/console.h"
#include "model/keys/sections.h"
#include "model/keys/values.h"
#include "model/scenario_reader.h"

namespace notspot {
namespace {

// "spc,aco" as a list.
YamlNode comma_list(const YamlEntry& option) {
  YamlNode list{.kind = YamlNode::Kind::list, .where = option.value.where};
  const std::string& text = option.value.text;
  for (std::size_t first = 0; first < text.size();) {
    const std::size_t comma = std::min(text.find(',', first), text.size());
    list.items.push_back(option.value);
    list.items.back().text = trimmed(std::string_view{text}.substr(first, comma - first));
    first = comma + 1;
  }
  return list;
}

}  // namespace

void GeneratorArguments::declare(Arguments& arguments) {
  arguments.option("--algorithm", "A", algorithm_,
                   "spc, aco, epp, exact, or portfolio: the best of several (the default)");
  arguments.offer(algorithm_names());
  arguments.option("--portfolio", "A,B", portfolio_,
                   "The portfolio's algorithms, in order (default: exact,spc,epp,aco)");
  arguments.option("--cost", "C", cost_, "Minimise the steps (the default) or the duration");
  arguments.offer(suite_cost_names());
  arguments.option("--max-length", "N", max_length_, "No test case has more steps than this");
  arguments.option("--time-limit", "T", time_limit_,
                   "End the search for a suite after this time, such as 10s");
}

std::vector<std::string> GeneratorArguments::overrides() const {
  std::vector<std::string> overrides;
  // Each is read here first, so that an error names the option.
  const auto add = [&](const std::string& key, const std::optional<std::string>& text) {
    if (!text) return;
    YamlEntry option = option_entry("--" + key, *text);
    option.key = key;
    if (key == "portfolio") option.value = comma_list(option);
    read_generator({.value = {.kind = YamlNode::Kind::map, .entries = {option}}});
    overrides.push_back(
        fmt::format("generator.{}={}", key, key == "portfolio" ? "[" + *text + "]" : *text));
  };
  if (portfolio_ && algorithm_.value_or("portfolio") != "portfolio") {
    throw InputError{{"--portfolio"},
                     "it cannot go with --algorithm " + printable(*algorithm_),
                     "leave out one of the two"};
  }
  add("algorithm", portfolio_ ? "portfolio" : algorithm_);
  add("portfolio", portfolio_);
  add("cost", cost_);
  add("max-length", max_length_);
  return overrides;
}

GenerateOptions GeneratorArguments::options(Seed seed) const {
  GenerateOptions options{.seed = seed};
  if (time_limit_) {
    using Clock = std::chrono::steady_clock;
    const auto deadline = Clock::now() + read_duration(option_entry("--time-limit", *time_limit_));
    options.should_stop = [deadline] { return Clock::now() >= deadline; };
  }
  return options;
}

Scenario scenario_for_suite(Scenario scenario, const SavedSuite& suite, const std::string& file) {
  if (suite.overrides.empty()) return scenario;
  std::vector<std::string>& overrides = scenario.source.overrides;
  overrides.insert(overrides.begin(), suite.overrides.begin(), suite.overrides.end());
  try {
    return parse_scenario(scenario.source);
  } catch (const InputError& error) {
    throw InputError{
        {file}, "in its 'overrides': " + error.diagnostic().message, error.diagnostic().hint};
  }
}

void warn_of_shortfalls(const Scenario& scenario, const Suite& suite) {
  std::size_t enough = 0;
  for (const TooLong& goal : suite.too_long) enough = std::max(enough, goal.steps_needed);
  for (const TooLong& goal : suite.too_long) {
    const bool is_last = &goal == &suite.too_long.back();
    print_warning(
        {{},
         fmt::format("{} is not covered: it needs {} steps, and the limit is {}", goal.item,
                     goal.steps_needed, scenario.generator.max_length.value_or(0)),
         is_last ? fmt::format("all would fit with --max-length {}", enough) : ""});
  }
  if (!suite.undecided.empty()) {
    print_warning({{scenario.source.file},
                   fmt::format("bound reached on '{}' before a path was found for {}",
                               suite.bound_reached_on, abridged(suite.undecided, 10)),
                   "that may still be feasible; a guard that limits the variable would settle it"});
  }
  if (suite.interrupted && !suite.optimal())
    print_note("The search was stopped early: this is the best suite so far.");
}

}  // namespace notspot
