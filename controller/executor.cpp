#include "controller/executor.h"

#include "controller/workers/observation.h"
#include "controller/workers/testcase_observation.h"

namespace notspot {

Record Executor::observe_run(const History& history, const Expectations& expect) const {
  return keeps_state() ? observe_testcase(history) : observe(history, expect);
}

}  // namespace notspot
