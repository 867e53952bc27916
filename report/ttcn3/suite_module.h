// A suite as a TTCN-3 module.
#pragma once

#include <string>

#include "report/suite_export.h"

namespace notspot {

// A testcase for each path, which calls an adapter. Without the name of an `adapter` module to
// import, it holds one that turns each call into an action.
void write_suite_ttcn3(const SuiteView& view, const std::string& name, const std::string& adapter,
                       const TextSink& sink);

bool is_ttcn3_identifier(std::string_view text);

// An identifier that is as like `text` as TTCN-3 and Titan allow.
std::string ttcn3_identifier(std::string_view text);

}  // namespace notspot
