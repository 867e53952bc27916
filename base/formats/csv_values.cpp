// The numbers and times in a CSV file's cells.
#include <fmt/core.h>

#include <cmath>

#include "base/formats/csv_reader.h"
#include "base/text/spellings.h"
#include "base/text/spelt_times.h"

namespace notspot {
namespace {

// Spreadsheets count days from 30 December 1899. These lie in 1995 and 2064.
bool could_be_serial_date(double number) { return number > 35'000 && number < 60'000; }

}  // namespace

const CsvReader::Habits& CsvReader::habits(std::size_t column) {
  if (habits_[column]) return *habits_[column];
  Habits seen;
  bool long_fraction = false;
  CsvReader all = *this;
  for (all.offset_ = body_offset_; all.next();) {
    // A file has one decimal mark, so every column counts.
    for (std::size_t other = 0; other < columns_.size(); ++other) {
      const bool point = spelt_number(all.text(other), '.').has_value();
      const bool comma = spelt_number(all.text(other), ',').has_value();
      seen.decimal_point = seen.decimal_point || (point && !comma);
      seen.decimal_comma = seen.decimal_comma || (comma && !point);
    }
    const std::string& cell = all.text(column);
    const bool day = spelt_moment(cell, DateOrder::day_first).has_value();
    const bool month = spelt_moment(cell, DateOrder::month_first).has_value();
    seen.day_first = seen.day_first || (day && !month);
    seen.month_first = seen.month_first || (month && !day);
    const std::size_t mark = cell.find_last_of(".,");
    const auto number = spelt_number(cell, mark == std::string::npos ? '.' : cell[mark]);
    seen.serial_dates = seen.serial_dates && could_be_serial_date(number.value_or(0));
    long_fraction = long_fraction || (mark != std::string::npos && cell.size() - mark > 4);
  }
  seen.serial_dates = seen.serial_dates && long_fraction;
  return habits_[column].emplace(seen);
}

double CsvReader::number(std::size_t column) { return number(column, text(column)); }

double CsvReader::number(std::size_t column, std::string_view part) {
  const std::optional<double> point = spelt_number(part, '.');
  const std::optional<double> comma = spelt_number(part, ',');
  if (!point && !comma) {
    const std::string& name = columns_[column].names.front();
    reject(column, text(column).empty()
                       ? fmt::format("'{}' is empty in this row", name)
                       : fmt::format("'{}' takes a number, not '{}'", name, text(column)));
  }
  if (!point || !comma || *point == *comma) return point ? *point : *comma;
  const bool has_comma = part.find(',') != std::string_view::npos;
  if (!has_comma && separator_ == ',') return *point;
  const Habits& seen = habits(column);
  if (seen.decimal_point != seen.decimal_comma) return seen.decimal_point ? *point : *comma;
  if (has_comma && separator_ == ';' && !seen.decimal_point) return *comma;
  reject(column, fmt::format("'{}' could be {} or {}", part, *point, *comma),
         "save the numbers without thousands separators, and with one more decimal");
}

Duration CsvReader::number_as_time(std::size_t column) {
  const double amount = number(column);
  std::optional<double> scale = seconds_per(unit(column));
  if (!scale && !unit(column).empty()) {
    reject(column,
           fmt::format("the unit '{}' of '{}' is not known", unit(column),
                       columns_[column].names.front()),
           "write ms, s, min, h or d in the header");
  }
  if (!scale && could_be_serial_date(amount) && habits(column).serial_dates) {
    reject(column, fmt::format("'{}' could be seconds, or a spreadsheet's date", text(column)),
           fmt::format("give the unit in the header, as '{0} (s)' or '{0} (d)'",
                       columns_[column].names.front()));
  }
  // In seconds, Unix time stays below this until the year 5138.
  constexpr double latest_unix_time = 1e11;
  if (!scale) {
    scale = 1;
    while (*scale > 2e-9 && std::abs(amount) * *scale > latest_unix_time) *scale /= 1000;
  }
  if (std::abs(amount * *scale) > latest_unix_time)
    reject(column, fmt::format("the time '{}' is out of range", text(column)));
  return from_seconds(amount * *scale);
}

Duration CsvReader::time(std::size_t column) {
  const std::string& cell = text(column);
  if (cell.empty() || spelt_number(cell, '.') || spelt_number(cell, ','))
    return number_as_time(column);
  if (const auto length = spelt_length(cell)) return *length;
  const auto day = spelt_moment(cell, DateOrder::day_first);
  const auto month = spelt_moment(cell, DateOrder::month_first);
  if (!day && !month) {
    reject(column, fmt::format("'{}' is not a time", cell),
           "write seconds, 14:05:09, or 2024-03-21 14:05:09");
  }
  if (!day || !month || *day == *month) return day ? *day : *month;
  const Habits& seen = habits(column);
  if (seen.day_first != seen.month_first) return seen.day_first ? *day : *month;
  reject(column, fmt::format("'{}' could have the day or the month first", cell),
         "save dates with the year first, as 2024-03-21 14:05:09");
}

}  // namespace notspot
