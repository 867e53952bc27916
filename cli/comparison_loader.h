// Reads the folders of runs and batches for the comparison report.
#pragma once

#include <string>
#include <vector>

#include "report/compare/comparison.h"

namespace notspot {

// Of a batch, takes the campaigns that have finished. Throws InputError.
ComparedResults load_comparison(const std::vector<std::string>& folders);

}  // namespace notspot
