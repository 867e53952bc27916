#include "cli/suite_arguments.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "cli/console.h"
#include "generator/field_tests.h"
#include "model/written_suite.h"
#include "report/quoting.h"
#include "report/suite_listing.h"
#include "report/zones_listing.h"

namespace notspot {
namespace {

nlohmann::ordered_json review_json(const Scenario& scenario, const Zones& zones,
                                   const SuiteReview& review) {
  nlohmann::ordered_json tests = nlohmann::ordered_json::array();
  for (const ReviewedTest& test : review.tests) {
    tests.push_back({{"id", test.id}, {"valid", test.path.has_value()}});
    if (!test.path) tests.back()["reason"] = test.reason;
    if (test.crossings_moved) tests.back()["crossings_moved"] = true;
  }
  return {{"criterion", to_string(criteria_of(scenario))},
          {"threshold", zones.threshold},
          {"up_to_date", review.up_to_date()},
          {"tests", std::move(tests)},
          {"obsolete", review.obsolete_ids()},
          {"covered", review.coverage.covered.size()},
          {"missing", review.coverage.missing},
          {"unreachable", unreachable_names(scenario.process, zones)}};
}

std::string renewal_command(const Scenario& scenario, const std::string& file) {
  std::string command = program_name() + " generate " + shell_path(scenario.source.file);
  for (const std::string& assignment : scenario.source.overrides)
    command += " --set " + shell_word(assignment);
  return fmt::format("{0} --keep {1} -o {1}", command, shell_path(file));
}

}  // namespace

void SuiteArguments::declare(Arguments& arguments) {
  arguments.option("--suite", "FILE", file_, "Take the test cases from a saved suite");
  generator_.declare(arguments);
}

Scenario SuiteArguments::load(const ScenarioArguments& arguments,
                              std::vector<std::string> further) {
  return load_nth(0, arguments, std::move(further));
}

Scenario SuiteArguments::load_nth(std::size_t position, const ScenarioArguments& arguments,
                                  std::vector<std::string> further) {
  if (file_ && arguments.count() > 1)
    throw InputError{{"--suite"}, "a saved suite belongs to one scenario", "run that one alone"};
  if (file_ && generator_.any_given()) {
    throw InputError{{"--suite"},
                     "a saved suite is run as it is, so the generator's options do not apply",
                     "give them to 'generate'"};
  }
  for (const std::string& assignment : generator_.overrides()) further.push_back(assignment);
  Scenario scenario = arguments.load_nth(position, further);
  if (!file_) return scenario;
  require_process(scenario);
  saved_ = read_saved_suite(*file_);
  return scenario_for_suite(std::move(scenario), saved_, *file_);
}

std::optional<std::vector<TestCase>> SuiteArguments::tests(const Scenario& scenario,
                                                           const Zones& zones, Seed seed,
                                                           bool json) const {
  if (!file_ && zones.zones.empty() && needs_crossings(criteria_of(scenario)))
    return suite_to_run(scenario, zones, seed).tests;
  if (!file_) {
    Suite suite = generate_suite(scenario, zones, generator_.options(seed));
    warn_of_shortfalls(scenario, suite);
    if (suite.tests.empty() &&
        (!suite.too_long.empty() || (suite.walk_steps && scenario.generator.max_length)))
      throw InputError{{}, "no test case is within the limit on its length"};
    return std::move(suite.tests);
  }
  if (saved_.tests.empty())
    throw InputError{{*file_}, "the suite has no test case", renewal_command(scenario, *file_)};
  const SuiteReview review = review_suite(scenario, zones, saved_);
  if (review.obsolete_ids().empty()) return review.valid_tests();
  print_review(scenario, zones, review, *file_, json);
  print_note("Nothing was run, since the suite is obsolete.");
  return std::nullopt;
}

void print_review(const Scenario& scenario, const Zones& zones, const SuiteReview& review,
                  const std::string& file, bool json) {
  if (json) return print_json(review_json(scenario, zones, review));
  print(review_listing(scenario, zones, review, use_colour()));
  if (review.up_to_date()) return print("The suite is up to date.\n");
  print("\nTo keep what is valid and add the rest:\n  " + renewal_command(scenario, file) + "\n");
}

}  // namespace notspot
