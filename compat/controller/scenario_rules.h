#pragma once

#include <filesystem>
#include <vector>

#include "controller/scenario_rules.h"

namespace notspot {

[[deprecated("read Scenario::rules")]] inline std::vector<std::filesystem::path> pack_files_of(
    const Scenario& scenario) {
  std::vector<std::filesystem::path> files;
  for (const RuleSpec& spec : scenario.rules)
    if (const std::string& name = spec.name;
        spec.kind == RuleSpec::Kind::pack &&
        (name.find('/') != name.npos || name.ends_with(".yaml") || name.ends_with(".yml")))
      files.emplace_back(name);
  return files;
}

}  // namespace notspot
