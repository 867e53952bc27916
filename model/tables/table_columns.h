// Which column of a table of times means what.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/formats/csv_reader.h"
#include "model/tables/table_options.h"

namespace notspot {

enum class TableKind {
  trace,  // When one link was up or down.
  log     // Which step each trip was at, and whether it was online.
};

// A CsvReader of this layout has a column for each ColumnRole, and then one for each OfflineTest.
constexpr std::size_t column_of(ColumnRole role) { return static_cast<std::size_t>(role); }

struct TableColumns {
  CsvLayout layout;
  std::vector<std::size_t> others;  // The places of the named columns that have no role.
  bool marks_instants = false;      // The times are called 'time', say, and not 'start'.
  bool tells_offline = false;       // The states are called 'offline', say, so that 1 is down.
  bool device_is_a_guess = false;   // The devices are called 'address', say.
  bool speaks_of_outages = false;   // A heading has a word such as 'outage'.
  // The places of a 'start', and of an 'end' or 'duration', that were left out beside a 'time'.
  std::optional<std::size_t> unused_start;
  std::optional<std::size_t> unused_length;

  bool has(ColumnRole role) const { return layout.places[column_of(role)].has_value(); }
  // Its heading, or else its number.
  std::string name_at(std::size_t place) const;
  std::string name_of(ColumnRole role) const { return name_at(*layout.places[column_of(role)]); }
};

// Throws InputError where a column that the kind needs is missing.
TableColumns find_columns(std::string_view text, const std::string& file, TableKind kind,
                          const TableOptions& options);

}  // namespace notspot
