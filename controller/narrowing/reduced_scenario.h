// Writes a reduction as a scenario that needs nothing but its own folder.
#pragma once

#include <filesystem>
#include <string>

#include "base/yaml/yaml.h"
#include "controller/narrowing/reduction.h"
#include "results/record.h"

namespace notspot {

class ReducedScenarios {
 public:
  // Copies into `folder` the files that the scenario names. `results` must outlive this.
  ReducedScenarios(const CampaignResults& results, const std::filesystem::path& folder);

  // Its process is one chain, so it has one test case and one trial.
  std::string yaml_of(const Reduction& reduction) const;

 private:
  YamlNode chain_of(const Reduction& reduction) const;
  YamlNode faults_along(const Reduction& reduction, const YamlNode& steps) const;

  const Scenario& scenario_;
  YamlNode document_;  // With the overrides applied, and without its process.
  std::vector<YamlEntry> steps_;
  Zones zones_;  // Only where faults are placed.
};

}  // namespace notspot
