// The file that -o or --junit names.
#pragma once

#include <string>
#include <vector>

#include "model/scenario.h"

namespace notspot {

struct OutputFile {
  std::string option;
  std::string name;
  std::vector<std::string> inputs;  // What the command reads.
  bool json = false;                // Whether standard output is to carry a JSON document.
  bool makes_folders = false;
};

// Call it before the slow part; it writes nothing. Throws InputError where the file cannot be
// written, or where writing would cost an input or a result. Where the file is standard output,
// what the command prints goes to standard error.
void claim_output(const OutputFile& output);

// The scenario's own, and its traces and routes.
std::vector<std::string> files_read_for(const Scenario& scenario);

}  // namespace notspot
