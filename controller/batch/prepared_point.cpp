#include "controller/batch/prepared_point.h"

#include <algorithm>

#include "controller/batch/study_reader.h"
#include "model/scenario_reader.h"
#include "model/written_suite.h"

namespace notspot {

PreparedPoint::PreparedPoint(const Study& study, std::size_t position,
                             const ExecutorFactory& make_executor) try
    : PreparedScenario{parse_scenario(point_at(study, position).source),
                       study.generate_only ? nullptr : make_executor},
      index{position},
      point{point_at(study, position)} {
  if (study.generate_only) require_process(scenario);
} catch (const InputError& error) {
  throw error_in_study(study, point_at(study, position), error.diagnostic());
}

CampaignOptions PreparedPoint::campaign_options(Seed seed) const {
  CampaignOptions options{.seed = seed, .strategy = point.strategy, .budget = point.budget};
  options.keep_records = false;
  return options;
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
