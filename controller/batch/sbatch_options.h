// What the user gave with --sbatch, set apart from the options that a batch needs to choose itself.
#pragma once

#include <string>
#include <vector>

#include "base/diagnostic.h"

namespace notspot {

struct SbatchOptions {
  std::vector<std::string> passed_on;
  std::string throttle;  // "%4", for the end of --array, or empty.
  std::string clusters;  // Where the job may go, as these or the environment say. Empty for here.
  std::vector<Diagnostic> warnings;
};

// Throws InputError for one with which no job would run.
SbatchOptions read_sbatch_options(const std::vector<std::string>& options);

}  // namespace notspot
