// Whether a row of a table says that the link is up.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/tables/table_columns.h"

namespace notspot {

// True for "up", "Connected" or "1". Under a heading such as 'offline', yes and no change places.
std::optional<bool> spelt_state(std::string_view cell, bool tells_offline);

class RowStates {
 public:
  // Both must outlive this.
  RowStates(const TableColumns& columns, const TableOptions& options)
      : columns_{columns}, options_{options}, units_(options.offline_when.size()) {}

  // By the column of states or the tests of `offline_when`. Nothing where the row does not say.
  std::optional<bool> is_up(CsvReader& csv);

 private:
  std::optional<bool> holds(CsvReader& csv, std::size_t test);

  const TableColumns& columns_;
  const TableOptions& options_;
  std::vector<std::optional<std::string>> units_;  // What follows the numbers that each test reads.
};

}  // namespace notspot
