#include "report/suite_listing.h"

#include <fmt/core.h>

#include <algorithm>

#include "base/text/text.h"
#include "report/digest.h"
#include "report/terminal.h"
#include "report/zones_listing.h"

namespace notspot {
namespace {

std::string suite_path_text(const Process& process, const Zones& zones, const Path& path) {
  std::vector<std::string> names = step_names(process, path.steps);
  for (const Crossing& crossing : crossings_of(path, zones)) {
    names[crossing.first].insert(0, "[");
    names[crossing.last] += ']';
  }
  std::string text = names.front();
  for (std::size_t i = 1; i < names.size(); ++i) {
    const std::string& id = process.transitions[path.transitions[i - 1]].id;
    text += (id.empty() ? " -> " : " -(" + id + ")-> ") + names[i];
  }
  return text;
}

std::string coverage_sentences(const Scenario& scenario, const Zones& zones,
                               const Criteria& criteria, const Coverage& coverage,
                               const std::vector<Path>& paths) {
  if (coverage.covered.empty() && coverage.missing.empty())
    return "There is " + explain_no_goals(scenario, zones) + ".\n";
  std::string text =
      fmt::format("{} {}\n", coverage_phrase(coverage, criteria),
                  criteria == Criteria{Criterion::each_border_visited} ? "visited" : "covered");
  if (const auto missed = limited_parts_missed(scenario.process, zones, paths); !missed.empty())
    text += "Limited, but on no test case: " + abridged(missed, 20) + "\n";
  return text;
}

std::string distance_from_least(const Suite& suite) {
  if (suite.walk_steps)
    return "a random walk, with a budget of " + counted(*suite.walk_steps, "step");
  if (suite.optimal() && !suite.undecided.empty()) return "proven minimal for what it covers";
  if (suite.optimal())
    return suite.too_long.empty() ? "proven minimal" : "proven minimal for what fits";
  return fmt::format("no {} has less than {}", suite.kept > 0 ? "fresh suite" : "suite",
                     describe_cost(suite.cost, suite.lower_bound));
}

std::string attempt_line(const Suite& suite, const Attempt& attempt) {
  std::string result = "stopped before it had a suite";
  if (attempt.status == Attempt::Status::skipped) {
    result = suite.interrupted ? "not run: stopped early" : "not run: it could do no better";
  } else if (attempt.status == Attempt::Status::finished) {
    result = describe_cost(suite.cost, attempt.cost) + " in " + counted(attempt.tests, "test case");
    if (attempt.algorithm == suite.found_by) result += " (chosen)";
  }
  return fmt::format("  {:<6} {}\n", to_string(attempt.algorithm), result);
}

std::string standing_of(const ReviewedTest& test) {
  if (!test.path) return "obsolete: " + test.reason;
  return test.crossings_moved ? "valid, but its crossings have moved: export it again" : "valid";
}

}  // namespace

std::string describe_cost(SuiteCost kind, std::int64_t cost) {
  return kind == SuiteCost::steps ? counted(static_cast<std::size_t>(cost), "step")
                                  : format_duration(Duration{cost});
}

std::string suite_summary(const SuiteView& view) {
  const auto& [scenario, zones, suite, coverage] = view;
  std::string text = fmt::format("{}: {} at threshold {}\n", printable(scenario.name),
                                 to_string(criteria_of(suite)), suite.threshold);
  if (!suite.tests.empty()) {
    text += counted(suite.tests.size(), "test case");
    if (suite.kept > 0)
      text += fmt::format(" ({} kept, {} new)", suite.kept, suite.tests.size() - suite.kept);
    if (suite.cost != SuiteCost::steps) text += ", " + counted(count_steps(suite.tests), "step");
    text += fmt::format(", {}: {}\n", describe_cost(suite.cost, suite.total_cost),
                        distance_from_least(suite));
    if (suite.attempts.size() > 1 && suite.tests.size() > suite.kept)
      for (const Attempt& attempt : suite.attempts) text += attempt_line(suite, attempt);
  }
  return text +
         coverage_sentences(scenario, zones, criteria_of(suite), coverage, paths_of(suite.tests)) +
         unreachable_listing(scenario.process, zones);
}

void write_suite_text(const SuiteView& view, const TextSink& sink) {
  const Process& process = view.scenario.process;
  for (const TestCase& test : view.suite.tests) {
    sink(fmt::format("{} ({})\n  {}", test.id, counted(test.path.steps.size(), "step"),
                     wrapped(suite_path_text(process, view.zones, test.path), 2)));
  }
  if (!view.suite.tests.empty()) sink("\nThe link is down [within brackets].\n\n");
  sink(suite_summary(view));
}

std::string review_listing(const Scenario& scenario, const Zones& zones, const SuiteReview& review,
                           bool colour) {
  const Terminal terminal{colour};
  std::size_t width = 0;
  for (const ReviewedTest& test : review.tests) width = std::max(width, test.id.size());
  std::string text;
  for (const ReviewedTest& test : review.tests) {
    const std::string line = fmt::format("{:<{}}  {}", test.id, width, standing_of(test));
    text += (test.path ? line : terminal.tinted(Verdict::fail, line)) + "\n";
  }
  if (!text.empty()) text += "\n";
  text += fmt::format("{}: {} at threshold {}\n{} of {} obsolete\n", printable(scenario.name),
                      to_string(criteria_of(scenario)), zones.threshold,
                      review.obsolete_ids().size(), counted(review.tests.size(), "test case"));
  text += coverage_sentences(scenario, zones, criteria_of(scenario), review.coverage,
                             paths_of(review.valid_tests()));
  for (const CoverageItem& item : review.coverage.missing) text += "  not covered: " + item + "\n";
  return text + unreachable_listing(scenario.process, zones);
}

}  // namespace notspot
