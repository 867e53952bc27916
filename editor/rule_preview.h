// What a scenario's rules would make of its trials and a log. It runs nothing.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "editor/draft.h"
#include "results/record.h"

namespace notspot::editor {

struct RulePreview {
  std::vector<Diagnostic> warnings;  // Those of `notspot run`.
  // Whether `log` is the beginning of just this campaign, so that its next pick can be added.
  bool continues_log = false;
};

// Adds the `paths`, `trials`, `rules` and `next` of a `Plan` of editor/page/protocol.ts to `plan`.
// `log` is a past campaign, cut down to the records that count, or null. Throws the InputError
// with which `notspot run` would refuse; `paths` are given even so.
RulePreview preview_rules(const Scenario& scenario, const std::vector<TestCase>& tests, Seed seed,
                          const CampaignResults* log, Json& plan);

// The result folders in the working folder and in its notspot-out/, newest first.
std::vector<std::string> past_campaigns();

}  // namespace notspot::editor
