// What a user says about a table of times, where the file itself leaves it open.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/diagnostic.h"
#include "base/text/spellings.h"

namespace notspot {

enum class ColumnRole { time, end, duration, date, end_date, zone, state, device, trip, step };

// By ColumnRole.
inline const std::vector<std::string> column_roles{"time", "end",   "duration", "date", "end-date",
                                                   "zone", "state", "device",   "trip", "step"};

// In place of a column's name: no column has that role.
inline constexpr std::string_view no_column = "none";

struct TimeFormat {
  std::optional<DateOrder> order;
  std::optional<bool> minutes_first;  // Whether 1:30 is 90 seconds.
  std::optional<bool> of_day;         // Whether times are a clock's, and not a stopwatch's.
  std::string pattern;                // For time_by_pattern.

  bool operator==(const TimeFormat&) const = default;
};

// Such as "RSRP < -110".
struct OfflineTest {
  enum class Relation { less, at_most, equal, unequal, at_least, greater };

  Located<std::string> column;
  Relation relation = Relation::equal;
  std::string value;
};

struct TableOptions {
  std::map<ColumnRole, Located<std::string>> columns;  // A heading, a number from 1, or no_column.
  std::string unit;                         // Of the numbers whose header gives no known one.
  std::map<ColumnRole, std::string> units;  // Whatever the header says.
  TimeFormat time_format;
  std::optional<Located<std::string>> device;  // Only its rows are read.
  std::vector<OfflineTest> offline_when;       // These take the place of a column of states.
  bool on_command_line = false;

  bool empty() const;
  // For hints: what to add, as an option or as a key.
  std::string spelt(std::string_view key, std::string_view value) const;
  std::string spelt(std::string_view key, ColumnRole role, std::string_view value) const;
  std::string column(ColumnRole role, std::string_view name) const {
    return spelt("column", role, name);
  }
};

}  // namespace notspot
