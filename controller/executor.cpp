#include "controller/executor.h"

#include "controller/workers/observation.h"
#include "controller/workers/testcase_observation.h"

namespace notspot {

Record Executor::observe_run(const History& history, const Expectations& expect) const {
  return keeps_state() ? observe_testcase(history) : observe(history, expect);
}

ExecutorTraits traits_for(const Executor& executor, const Scenario& scenario) {
  ExecutorTraits traits = executor.traits();
  if (!traits.stated && has_programs(scenario)) {
    traits.repeats = Repeats::outages;
    traits.on_wall_clock = true;
  }
  return traits;
}

}  // namespace notspot
