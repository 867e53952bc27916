// A point of a study, ready to be run.
#pragma once

#include <functional>
#include <memory>

#include "controller/campaign.h"
#include "controller/executor.h"
#include "model/zones.h"
#include "results/batch/study.h"

namespace notspot {

// The arguments outlive the executor. Throws InputError where the scenario cannot be run.
using ExecutorFactory = std::function<std::unique_ptr<Executor>(const Scenario&, const Zones&)>;

struct PreparedPoint {
  // Throws InputError, pointing into the study where it can.
  PreparedPoint(const Study& study, std::size_t position, const ExecutorFactory& make_executor);
  PreparedPoint(const PreparedPoint&) = delete;
  PreparedPoint& operator=(const PreparedPoint&) = delete;

  CampaignOptions campaign_options(Seed seed) const;

  std::size_t index;
  Point point;
  Scenario scenario;
  Zones zones;
  std::unique_ptr<Executor> executor;  // None for a study that only generates.
};

// Prepares every point, so that a mistake in the last does not wait for the others to run.
// Adds to the study the traces and routes that they read.
void check_points(Study& study, const ExecutorFactory& make_executor);

}  // namespace notspot
