// When each row of a table begins and ends.
#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/text/spelt_times.h"
#include "model/tables/table_columns.h"

namespace notspot {

struct TimeRow {
  Duration start{};
  std::optional<Duration> end;  // None where it lasts until the next row.
  std::optional<bool> up;       // None where the row does not say.
  int line = 0;
  std::size_t number = 0;  // Among the rows that were read, from 0.

  // What only the whole table can settle. Dates are first read with the day before the month.
  Duration start_if_month_first{};  // To add.
  Duration end_if_month_first{};
  std::size_t unused_date = 0;  // Tells apart the dates that are no part of `start`.
};

class RowTimes {
 public:
  enum class Scale { counted, time_of_day, dated };

  // All must outlive this.
  RowTimes(CsvReader& csv, const std::string& file, const TableColumns& columns,
           const TableOptions& options, std::vector<Diagnostic>& warnings);

  // Of the reader's current row.
  TimeRow read();

  // Once all rows are read. `rows` are those of one trip or link, in the file's order.
  void settle_dates(std::vector<TimeRow>& rows) const;
  Scale scale() const;
  // Whether the text itself shows times to be a clock's, as AM and PM do.
  bool is_surely_of_day() const { return surely_of_day_; }

 private:
  struct Moment {
    SpeltTime time;
    Duration if_month_first{};
    bool is_count = false;  // A number or a length, which is in `time.clock`.
  };

  bool is_number(ColumnRole role) const;
  Duration number_in(ColumnRole role);
  std::optional<Moment> spelt(const std::string& text, ColumnRole role);
  Moment moment_in(ColumnRole role, ColumnRole date_role);
  void add_date(Moment& moment, ColumnRole date_role);
  void settle_colons(SpeltTime& time, ColumnRole role);
  void note_scale(const Moment& start);
  void note_zone(const SpeltTime& time);
  std::size_t unused_date(const Moment& start);
  void read_end(const Moment& start, TimeRow& row);
  Duration length_in_row();
  void check_length(Duration length);

  CsvReader& csv_;
  const std::string& file_;
  const TableColumns& columns_;
  const TableOptions& options_;
  std::vector<Diagnostic>& warnings_;

  std::size_t rows_ = 0;
  Duration last_end_{};
  std::optional<bool> dated_;
  bool counted_ = false;
  bool surely_of_day_ = false;
  bool day_first_ = false;
  bool month_first_ = false;
  bool lengths_differ_ = false;
  std::optional<bool> minutes_first_;
  std::optional<std::string> zone_;
  std::optional<Located<std::string>> open_date_;  // The first that reads both ways.
  std::optional<Moment> last_date_;
  std::optional<std::size_t> watched_dates_;  // The place of a column whose dates may be unused.
  std::map<std::string, std::size_t> unused_dates_;
};

}  // namespace notspot
