// What keys and options say about a table of times. Each function throws InputError.
#pragma once

#include "model/keys/shapes.h"
#include "model/tables/table_options.h"

namespace notspot {

// A map from roles to columns.
void read_table_columns(TableOptions& options, const YamlEntry& entry);
// One unit, or a map from roles to units.
void read_table_unit(TableOptions& options, const YamlEntry& entry);
// These two take one value or a list.
void read_time_format(TableOptions& options, const YamlEntry& entry);
void read_offline_when(TableOptions& options, const YamlEntry& entry);

namespace shapes {
extern const ValueShape table_columns;
extern const ValueShape table_unit;
}  // namespace shapes

}  // namespace notspot
