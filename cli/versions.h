// What this program is made of, for results to record.
#pragma once

#include <string>

#include "results/batch/batch_folder.h"

namespace notspot {

// Those on which a result depends: notspot's and ns-3's.
Versions program_versions();

// The linker's identifier of this very build. Empty where it gave none.
std::string build_identifier();

}  // namespace notspot
