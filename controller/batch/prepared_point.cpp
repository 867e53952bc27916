#include "controller/batch/prepared_point.h"

#include <algorithm>

#include "controller/batch/study_reader.h"
#include "controller/scenario_rules.h"
#include "model/scenario_reader.h"
#include "model/ttcn3.h"

namespace notspot {

PreparedPoint::PreparedPoint(const Study& study, std::size_t position,
                             const ExecutorFactory& make_executor)
    : index{position}, point{point_at(study, position)} {
  try {
    scenario = parse_scenario(point.source);
    require_process(scenario);
    zones = find_zones(scenario.process, scenario.threshold);
    if (study.generate_only) return;
    rules_of(scenario);
    executor = make_executor(scenario, zones);
  } catch (const InputError& error) {
    throw error_in_study(study, point, error.diagnostic());
  }
}

CampaignOptions PreparedPoint::campaign_options(Seed seed) const {
  CampaignOptions options{.seed = seed, .strategy = point.strategy, .budget = point.budget};
  options.keep_records = false;
  return options;
}

void check_points(Study& study, const ExecutorFactory& make_executor) {
  for (std::size_t index = 0; index < study.point_count(); ++index) {
    PreparedPoint prepared{study, index, make_executor};
    std::ranges::find(study.scenarios, prepared.point.scenario, &StudyScenario::name)
        ->attached.merge(prepared.scenario.source.attached);
  }
}

}  // namespace notspot
