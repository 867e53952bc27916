// The rows of a table that tells of one link.
#pragma once

#include <vector>

#include "model/tables/time_table.h"

namespace notspot {

// In the file's order. Throws InputError where they are of several devices, or where a column that
// has no role holds their states.
std::vector<TimeRow> rows_of_one_link(TimeTable& table, std::vector<Diagnostic>& warnings);

}  // namespace notspot
