// Reads the testcases of TTCN-3 modules.
#pragma once

#include <vector>

#include "importers/source.h"
#include "model/ttcn3.h"

namespace notspot {

// Calls are looked into as deep as keeps a testcase's tree within this many nodes.
inline constexpr std::size_t testcase_node_limit = 5000;

struct Ttcn3Modules {
  std::vector<Testcase> testcases;  // In file order.
  std::vector<Location> places;     // Of each of them.
  bool creates_components = false;
  std::vector<Diagnostic> warnings;
};

bool is_ttcn3(const Source& source);

// Throws InputError.
Ttcn3Modules read_ttcn3_modules(const std::vector<Source>& sources);

}  // namespace notspot
