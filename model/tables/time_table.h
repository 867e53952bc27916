// The one reader of tables whose rows have times: those of traces, and the logs of `learn`.
// A column that bears on the meaning is understood, or the file is refused by that column's name.
// What is only likely gets a warning. Either says which of the TableOptions would settle it.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/tables/link_states.h"
#include "model/tables/row_times.h"

namespace notspot {

// Whatever is refused is an InputError.
class TimeTable {
 public:
  // `text`, `options` and `warnings` must outlive this.
  TimeTable(std::string_view text, std::string file, TableKind kind, const TableOptions& options,
            std::vector<Diagnostic>& warnings);
  TimeTable(const TimeTable&) = delete;
  TimeTable& operator=(const TimeTable&) = delete;

  // The next row of the chosen device, which is then the current row of csv().
  std::optional<TimeRow> next();
  const CsvReader& csv() const { return csv_; }
  const TableColumns& columns() const { return columns_; }
  const TableOptions& options() const { return options_; }
  Location where(const TimeRow& row) const { return {file_, row.line, 1}; }
  Location header() const { return {file_, columns_.layout.header_line, 1}; }

  // Once all rows are read, for those of one trip or link in the file's order: settles their dates,
  // carries times of day over midnight, and turns round a table that has the newest first. Rows
  // that are out of order even so are sorted, and the first of those is returned.
  std::optional<TimeRow> put_in_order(std::vector<TimeRow>& rows, bool may_be_newest_first = true);
  RowTimes::Scale scale() const { return times_.scale(); }
  // Whether a time such as 0:01:30 can only be that of a clock.
  bool is_surely_of_day() const { return times_.is_surely_of_day() || passes_midnight_; }

 private:
  bool is_of_chosen_device();
  bool runs_forwards(std::vector<TimeRow>& rows);

  std::string file_;
  const TableOptions& options_;
  std::vector<Diagnostic>& warnings_;
  TableColumns columns_;
  CsvReader csv_;
  RowTimes times_;
  RowStates states_;
  std::vector<std::string> other_devices_;  // The first few.
  bool found_device_ = false;
  bool passes_midnight_ = false;
  bool warned_of_order_ = false;
};

}  // namespace notspot
