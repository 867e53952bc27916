#include "model/tables/time_table.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/lists.h"
#include "base/text/numbered_lines.h"
#include "base/text/text.h"

namespace notspot {
namespace {

// A row that lacks a required one may be a closing total.
std::vector<CsvColumn> csv_columns_of(const TableColumns& columns) {
  using enum ColumnRole;
  auto asked = mapped(columns.layout.places, [&](const std::optional<std::size_t>& place) {
    return CsvColumn{{place ? columns.name_at(*place) : ""}, false};
  });
  for (const ColumnRole role : {time, end, duration, state, trip, step})
    asked[column_of(role)].required = columns.has(role);
  for (std::size_t test = column_roles.size(); test < asked.size(); ++test)
    asked[test].required = true;
  return asked;
}

}  // namespace

TimeTable::TimeTable(std::string_view text, std::string file, TableKind kind,
                     const TableOptions& options, std::vector<Diagnostic>& warnings)
    : file_{std::move(file)},
      options_{options},
      warnings_{warnings},
      columns_{find_columns(text, file_, kind, options)},
      csv_{text, file_, csv_columns_of(columns_), columns_.layout},
      times_{csv_, file_, columns_, options, warnings},
      states_{columns_, options} {
  if (options.device && !columns_.has(ColumnRole::device)) {
    throw InputError{options.device->where, fmt::format("{} has no column of devices", file_),
                     "name it with " + options.column(ColumnRole::device, "NAME")};
  }
}

std::optional<TimeRow> TimeTable::next() {
  while (csv_.next()) {
    if (!is_of_chosen_device()) continue;
    TimeRow row = times_.read();
    row.up = states_.is_up(csv_);
    return row;
  }
  if (options_.device && !found_device_ && !other_devices_.empty()) {
    throw InputError{
        options_.device->where,
        fmt::format("{} has no row of {}", file_, quoted_excerpt(options_.device->value)),
        suggestion(options_.device->value, other_devices_)};
  }
  return std::nullopt;
}

bool TimeTable::is_of_chosen_device() {
  constexpr std::size_t column = column_of(ColumnRole::device), most_suggested = 100;
  if (!options_.device) return true;
  const std::string& device = csv_.text(column);
  if (device.empty()) {
    csv_.reject(column, fmt::format("{} is empty in this row",
                                    quoted_excerpt(columns_.name_of(ColumnRole::device))));
  }
  if (device == options_.device->value) return found_device_ = true;
  if (other_devices_.size() < most_suggested && std::ranges::count(other_devices_, device) == 0)
    other_devices_.push_back(device);
  return false;
}

// Changes the rows only if so. A clock that falls back by over half a day has passed midnight.
bool TimeTable::runs_forwards(std::vector<TimeRow>& rows) {
  using namespace std::chrono_literals;
  if (scale() != RowTimes::Scale::time_of_day)
    return std::ranges::is_sorted(rows, {}, &TimeRow::start);
  std::vector<TimeRow> carried = rows;
  std::optional<TimeRow> after_long_night;
  Duration days{};
  for (std::size_t i = 1; i < rows.size(); ++i) {
    TimeRow& row = carried[i];
    const Duration before = carried[i - 1].end.value_or(carried[i - 1].start);
    if (row.start + days < before - 12h) {
      days += 24h;
      if (row.start + days > before + 3h && !after_long_night) after_long_night = row;
    }
    row.start += days;
    if (row.end) *row.end += days;
    if (row.start < carried[i - 1].start) return false;
  }
  if (after_long_night && !std::exchange(warned_of_order_, true)) {
    warnings_.push_back({where(*after_long_night), "this time was taken to be on the next day",
                         "give the rows their dates"});
  }
  passes_midnight_ = passes_midnight_ || days > Duration::zero();
  rows = std::move(carried);
  return true;
}

std::optional<TimeRow> TimeTable::put_in_order(std::vector<TimeRow>& rows,
                                               bool may_be_newest_first) {
  times_.settle_dates(rows);
  if (runs_forwards(rows)) return std::nullopt;
  const TimeRow first_astray = *std::ranges::is_sorted_until(rows, {}, &TimeRow::start);
  std::ranges::reverse(rows);
  if (may_be_newest_first && runs_forwards(rows)) {
    if (scale() != RowTimes::Scale::dated && !std::exchange(warned_of_order_, true)) {
      warnings_.push_back({where(first_astray),
                           "time goes backwards, so the newest row was taken to be first",
                           "if it is not, give the rows their dates"});
    }
    return std::nullopt;
  }
  std::ranges::reverse(rows);
  std::ranges::stable_sort(rows, {}, &TimeRow::start);
  return first_astray;
}

}  // namespace notspot
