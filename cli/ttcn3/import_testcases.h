// What `import` does for TTCN-3.
#pragma once

#include <string>
#include <vector>

#include "importers/source.h"

namespace notspot {

// Writes the testcases' trees as XML. `warnings` are those from reading the files.
void import_testcases(const std::vector<Source>& sources, const std::string& out,
                      std::vector<Diagnostic> warnings, bool json);

}  // namespace notspot
