#include "controller/batch/prepared_point.h"

#include <algorithm>

#include "controller/batch/scatter.h"
#include "controller/batch/study_reader.h"
#include "generator/field_tests.h"
#include "generator/goal_set.h"
#include "generator/saved_suite.h"
#include "model/scenario_reader.h"
#include "model/written_suite.h"

namespace notspot {
namespace {

// It is taken as a list of paths, and measured by the point's own criterion and threshold.
Suite saved_suite_for(const Scenario& scenario, const Zones& zones, const std::string& file) {
  require_process(scenario);
  SavedSuite saved = read_saved_suite(file);
  if (saved.tests.empty()) throw InputError{{file}, "the suite has no test case"};
  for (SavedTest& test : saved.tests) test.crossings.clear();
  const SuiteReview review = review_suite(scenario, zones, saved);
  for (const ReviewedTest& test : review.tests)
    if (!test.path) throw InputError{{file}, test.id + " is obsolete: " + test.reason};
  Suite suite{.algorithm = "saved", .tests = review.valid_tests(), .cost = scenario.generator.cost};
  suite.total_cost = cost_of_tests(scenario, suite.tests);
  return suite;
}

}  // namespace

PreparedPoint::PreparedPoint(const Study& study, std::size_t position,
                             const ExecutorFactory& make_executor) try
    : PreparedScenario{parse_scenario(point_at(study, position).source),
                       study.generate_only ? nullptr : make_executor},
      index{position},
      point{point_at(study, position)} {
  if (study.generate_only) require_process(scenario);
  const GoalSet within_limits{zones, criteria_of(scenario)};  // Or it throws, before any run.
  if (!point.suite.empty())
    saved_suite = saved_suite_for(scenario, zones, study.folder / point.suite);
  check_scatter(study.scatter, scenario,
                [&](const Scenario& faulty) { make_executor(faulty, zones); });
} catch (const InputError& error) {
  throw error_in_study(study, point_at(study, position), error.diagnostic());
}

CampaignOptions PreparedPoint::campaign_options(Seed seed) const {
  CampaignOptions options{.seed = seed, .strategy = point.strategy, .budget = point.budget};
  options.keep_records = false;
  return options;
}

Suite PreparedPoint::suite(Seed seed) const {
  return saved_suite ? *saved_suite : suite_to_run(scenario, zones, seed);
}

bool check_points(Study& study, const ExecutorFactory& make_executor) {
  bool isolated = true;
  for (std::size_t index = 0; index < study.point_count(); ++index) {
    PreparedPoint prepared{study, index, make_executor};
    std::ranges::find(study.scenarios, prepared.point.scenario, &StudyScenario::name)
        ->attached.merge(prepared.scenario.source.attached);
    isolated &= !prepared.executor || prepared.executor->traits().isolated;
  }
  return isolated;
}

}  // namespace notspot
