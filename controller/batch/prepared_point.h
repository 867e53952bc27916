// A point of a study, ready to be run.
#pragma once

#include "controller/prepared_scenario.h"
#include "generator/generate.h"
#include "results/batch/study.h"

namespace notspot {

struct PreparedPoint : PreparedScenario {
  // Throws InputError, pointing into the study where it can. A study that only generates has
  // no executor.
  PreparedPoint(const Study& study, std::size_t position, const ExecutorFactory& make_executor);

  CampaignOptions campaign_options(Seed seed) const;
  Suite suite(Seed seed) const;

  std::size_t index;
  Point point;
  std::optional<Suite> saved_suite;
};

// Prepares every point, so that a mistake in the last does not wait for the others to run.
// Adds to the study the traces and routes that they read. Returns whether campaigns may run
// side by side.
bool check_points(Study& study, const ExecutorFactory& make_executor);

}  // namespace notspot
