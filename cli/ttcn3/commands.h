// What `import` and `replay` do for TTCN-3.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "importers/source.h"
#include "results/record.h"

namespace notspot {

// Writes the testcases' trees as XML. `warnings` are those from reading the files.
void import_testcases(const std::vector<Source>& sources, const std::string& out,
                      std::vector<Diagnostic> warnings, bool json);

// Runs the campaign's testcases again, up to this one, since each starts from what the others left.
ExitStatus replay_testcase(const CampaignResults& results, const Record& logged,
                           const std::optional<std::string>& out, bool json);

}  // namespace notspot
