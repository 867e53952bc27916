#include "model/tables/row_times.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <cmath>

#include "base/text/numbered_lines.h"

namespace notspot {
namespace {

using Colons = SpeltTime::Colons;

constexpr Duration one_day = std::chrono::days{1};
// No recording lasts so long, so a larger number counts from 1970.
constexpr Duration least_unix_time = std::chrono::days{3650};

std::optional<SpeltTime> time_in_either_order(const std::string& text) {
  const std::optional<SpeltTime> day_first = spelt_time(text, DateOrder::day_first);
  return day_first ? day_first : spelt_time(text, DateOrder::month_first);
}

}  // namespace

RowTimes::RowTimes(CsvReader& csv, const std::string& file, const TableColumns& columns,
                   const TableOptions& options, std::vector<Diagnostic>& warnings)
    : csv_{csv},
      file_{file},
      columns_{columns},
      options_{options},
      warnings_{warnings},
      surely_of_day_{options.time_format.of_day == true},
      watched_dates_{columns.layout.places[column_of(ColumnRole::date)]} {}

TimeRow RowTimes::read() {
  TimeRow row{.start = last_end_, .line = csv_.line(), .number = rows_++};
  Moment start{.is_count = true};
  if (columns_.has(ColumnRole::time)) {
    start = moment_in(ColumnRole::time, ColumnRole::date);
    row.start = start.time.moment();
    row.start_if_month_first = row.end_if_month_first = start.if_month_first;
    row.unused_date = unused_date(start);
  }
  note_scale(start);
  if (!csv_.text(column_of(ColumnRole::end)).empty())
    read_end(start, row);
  else if (!csv_.text(column_of(ColumnRole::duration)).empty() || !columns_.has(ColumnRole::time))
    row.end = row.start + length_in_row();
  last_end_ = row.end.value_or(row.start);
  if (!columns_.has(ColumnRole::time) && last_end_ > least_unix_time)
    csv_.reject(column_of(ColumnRole::duration), "the trace is over the limit of ten years");
  return row;
}

bool RowTimes::is_number(ColumnRole role) const {
  static const RE2 date_and_time{R"((?:19|20)\d{10}(?:\d\d)?)"};
  const std::string& cell = csv_.text(column_of(role));
  if (cell.empty()) return true;
  if (!spelt_number(cell, '.') && !spelt_number(cell, ',')) return false;
  const std::string& pattern = options_.time_format.pattern;
  if (!pattern.empty() && role != ColumnRole::duration && time_by_pattern(cell, pattern))
    return false;
  // No Unix time of this century has as many digits as 20240321140509.
  const bool may_be_date = cell.size() == 8
                               ? read_csv_heading(columns_.name_of(role)).key.ends_with("date")
                               : cell.size() >= 12 && RE2::FullMatch(cell, date_and_time);
  return !may_be_date || !csv_.unit(column_of(role)).empty() ||
         !spelt_time(cell, DateOrder::day_first);
}

Duration RowTimes::number_in(ColumnRole role) {
  const std::size_t column = column_of(role);
  if (const auto stated = options_.units.find(role); stated != options_.units.end())
    csv_.set_unit(column, stated->second);
  else if (!options_.unit.empty() && !seconds_per(csv_.unit(column)))
    csv_.set_unit(column, options_.unit);
  if (!csv_.unit(column).empty() && !seconds_per(csv_.unit(column)) && !csv_.text(column).empty()) {
    throw InputError{
        {file_, columns_.layout.header_line, 1},
        fmt::format("the unit {} of the column {} is not known", quoted_excerpt(csv_.unit(column)),
                    quoted_excerpt(columns_.name_of(role))),
        fmt::format("give it as in {}; the units are ns, us, ms, s, min, h and d",
                    options_.spelt("unit", role, "min"))};
  }
  return csv_.time(column);
}

std::optional<RowTimes::Moment> RowTimes::spelt(const std::string& text, ColumnRole role) {
  const TimeFormat& format = options_.time_format;
  if (!format.pattern.empty())
    if (const auto time = time_by_pattern(text, format.pattern)) return Moment{*time};
  const auto first = spelt_time(text, format.order.value_or(DateOrder::day_first));
  if (first && (format.order || !first->order_is_open)) return Moment{*first};
  const auto other = format.order ? std::nullopt : spelt_time(text, DateOrder::month_first);
  if (!first && !other) return std::nullopt;
  day_first_ = day_first_ || !other;
  month_first_ = month_first_ || !first;
  if (!first || !other) return Moment{first ? *first : *other};
  if (!open_date_ && first->date != other->date) open_date_ = {text, csv_.where(column_of(role))};
  return Moment{*first, *other->date - *first->date};
}

RowTimes::Moment RowTimes::moment_in(ColumnRole role, ColumnRole date_role) {
  const std::size_t column = column_of(role);
  const std::string& cell = csv_.text(column);
  const std::string& zone = csv_.text(column_of(ColumnRole::zone));
  const TimeFormat& format = options_.time_format;
  if (!format.pattern.empty() && columns_.has(date_role)) {
    const std::string both = csv_.text(column_of(date_role)) + " " + cell;
    if (const auto time = time_by_pattern(both, format.pattern)) return {*time};
  }
  if (const auto count = is_number(role) ? number_in(role) : spelt_length(cell)) {
    Moment moment{.time = {.clock = count}, .is_count = format.of_day != true || *count > one_day};
    if (!moment.is_count) add_date(moment, date_role);
    return moment;
  }
  std::optional<Moment> moment = spelt(cell, role);
  if (!moment) {
    csv_.reject(column, fmt::format("{} is not a time", quoted_excerpt(cell)),
                "write seconds, 14:05:09 or 2024-03-21 14:05:09, or give a pattern such as " +
                    options_.spelt("time-format", "%b %d %H:%M:%S"));
  }
  // A time in UTC stays so, whatever zone its device was in.
  if (!zone.empty() && !moment->time.offset) {
    const auto zoned = spelt_time("0:00:00 " + zone, DateOrder::day_first);
    const bool known = zoned && zoned->offset;
    moment->time.offset = known ? zoned->offset : Duration::zero();
    moment->time.zone = known ? zoned->zone : zone;
  }
  // Spreadsheets put a bare time of day on their own first day.
  constexpr Duration year_1905 = std::chrono::days{-65 * 365};
  if (moment->time.date && *moment->time.date < year_1905 && columns_.has(date_role))
    moment->time.date.reset();
  const bool is_of_day = moment->time.colons != Colons::minutes_seconds && format.of_day != false &&
                         format.minutes_first != true;
  if (!moment->time.date && is_of_day) add_date(*moment, date_role);
  const bool on_day_of_start = role == ColumnRole::end && dated_ == true;
  if (!moment->time.date && !on_day_of_start) settle_colons(moment->time, role);
  note_zone(moment->time);
  return *moment;
}

// In a spreadsheet, a date may stand only in its day's first row.
void RowTimes::add_date(Moment& moment, ColumnRole date_role) {
  static const RE2 serial_date{R"((4\d{4}))"};
  const std::string& cell = csv_.text(column_of(date_role));
  std::optional<Moment> date;
  if (!cell.empty()) date = spelt(cell, date_role);
  // A spreadsheet's date that has lost its format counts days, of which 25,569 lie before 1970.
  if (int days = 0; !date && RE2::FullMatch(cell, serial_date, &days))
    date = Moment{{.date = std::chrono::days{days - 25'569}}};
  if (date_role == ColumnRole::date) date = last_date_ = cell.empty() ? last_date_ : date;
  if (date_role == ColumnRole::end_date && !cell.empty() && !(date && date->time.date))
    csv_.reject(column_of(date_role), quoted_excerpt(cell) + " is not a date");
  if (!date || !date->time.date) return;
  moment.time.date = date->time.date;
  moment.if_month_first = date->if_month_first;
}

// 1:30 is an hour and a half, or a minute and a half.
void RowTimes::settle_colons(SpeltTime& time, ColumnRole role) {
  static const RE2 minutes{"m+:s+.*"}, hours{"h+:m+"};
  const TimeFormat& format = options_.time_format;
  const bool is_length = role == ColumnRole::duration;
  if (time.colons == Colons::minutes_seconds && !is_length) minutes_first_ = true;
  if (time.colons != Colons::two_parts) return;
  const std::string& unit = csv_.unit(column_of(role));
  std::optional<bool> is_minutes = format.minutes_first;
  if (!is_minutes && RE2::FullMatch(unit, minutes)) is_minutes = true;
  if (!is_minutes && (RE2::FullMatch(unit, hours) || (format.of_day == true && !is_length)))
    is_minutes = false;
  // A stopwatch starts near zero, and a clock stops at 24.
  const bool fits_clock = !is_length && *time.clock <= one_day && format.of_day != false;
  if (!is_minutes && !is_length && (minutes_first_ == true || fits_clock))
    is_minutes = minutes_first_;
  if (!is_minutes) {
    Diagnostic doubt{
        csv_.where(column_of(role)),
        fmt::format("{} in the column {} could be hours and minutes, or minutes and seconds",
                    quoted_excerpt(csv_.text(column_of(role))),
                    quoted_excerpt(columns_.name_of(role))),
        fmt::format("add {} or {}", options_.spelt("time-format", "h:mm"),
                    options_.spelt("time-format", "m:ss"))};
    if (!fits_clock || *time.clock < std::chrono::hours{4}) throw InputError{doubt};
    doubt.message += ", and was taken for a time of day";
    warnings_.push_back(doubt);
    is_minutes = minutes_first_ = false;
  }
  if (!*is_minutes) return;
  *time.clock /= 60;
  time.colons = Colons::minutes_seconds;
}

void RowTimes::note_scale(const Moment& start) {
  const SpeltTime& time = start.time;
  const bool dated = time.date || (start.is_count && time.clock > least_unix_time);
  // Numbers are not told apart here, since one that is too large meets a limit later.
  if (dated_ && dated != *dated_ && !(start.is_count && counted_)) {
    csv_.reject(column_of(ColumnRole::time),
                fmt::format("this row has {} date, unlike the first", dated ? "a" : "no"),
                "give every row its date, as in 2024-03-21 14:05:09");
  }
  if (!dated_) dated_ = dated;
  counted_ =
      counted_ || start.is_count || time.clock > one_day || time.colons == Colons::minutes_seconds;
  surely_of_day_ = surely_of_day_ || time.colons == Colons::time_of_day;
}

RowTimes::Scale RowTimes::scale() const {
  if (dated_ == true) return Scale::dated;
  return options_.time_format.of_day.value_or(!counted_) ? Scale::time_of_day : Scale::counted;
}

// Only differences count, so a zone of unknown offset will do while all rows are in it.
void RowTimes::note_zone(const SpeltTime& time) {
  if (!time.offset || zone_ == time.zone) return;
  const Location where = csv_.where(column_of(ColumnRole::time));
  const std::string hint = "write the times in UTC, or with offsets such as +01:00";
  if (zone_) {
    throw InputError{
        where,
        fmt::format("the rows are in several time zones, and the offset of {} is not known",
                    quoted_excerpt(time.zone.empty() ? *zone_ : time.zone)),
        hint};
  }
  zone_ = time.zone;
  if (time.zone.find('/') != std::string::npos) {
    warnings_.push_back({where,
                         fmt::format("a change to or from summer time in {} is not allowed for",
                                     quoted_excerpt(time.zone)),
                         hint});
  }
}

std::size_t RowTimes::unused_date(const Moment& start) {
  if (start.time.date || start.time.clock > least_unix_time) return 0;
  if (rows_ == 1 && !watched_dates_ && !start.is_count &&
      !options_.columns.contains(ColumnRole::date)) {
    const auto found = std::ranges::find_if(columns_.others, [&](std::size_t place) {
      return time_in_either_order(csv_.text_at(place)).value_or(SpeltTime{}).date.has_value();
    });
    if (found != columns_.others.end()) watched_dates_ = *found;
  }
  if (!watched_dates_ || csv_.text_at(*watched_dates_).empty()) return 0;
  const std::string& cell = csv_.text_at(*watched_dates_);
  const std::optional<Duration> date = time_in_either_order(cell).value_or(SpeltTime{}).date;
  return unused_dates_
      .emplace(date ? std::to_string(date->count()) : cell, unused_dates_.size() + 1)
      .first->second;
}

void RowTimes::read_end(const Moment& start, TimeRow& row) {
  Moment end = moment_in(ColumnRole::end, ColumnRole::end_date);
  const bool is_clock = !end.is_count && !end.time.date;
  if (end.time.date) row.end_if_month_first = end.if_month_first;
  if (is_clock) end.time.date = start.time.date;
  if (!end.is_count && !end.time.offset) end.time.offset = start.time.offset;
  row.end = end.time.moment();
  if (is_clock && scale() != Scale::counted && row.start - *row.end > one_day / 2)
    *row.end += one_day;
  if (row.end_if_month_first == row.start_if_month_first) check_length(*row.end - row.start);
}

Duration RowTimes::length_in_row() {
  constexpr ColumnRole role = ColumnRole::duration;
  const std::string& cell = csv_.text(column_of(role));
  std::optional<Duration> length = is_number(role) ? number_in(role) : spelt_length(cell);
  if (auto time = length ? std::nullopt : spelt_time(cell, DateOrder::day_first);
      time && time->clock && time->colons != Colons::time_of_day) {
    settle_colons(*time, role);
    length = time->clock;
  }
  if (length >= Duration::zero()) return *length;
  csv_.reject(
      column_of(role),
      length ? "a duration cannot be negative" : quoted_excerpt(cell) + " is not a duration",
      "write 90, 90s or 0:01:30; if the column is not how long each row lasts, add " +
          options_.column(role, no_column));
}

// Beside an end, a duration is only a check. It may be rounded, and in any unit that it leaves
// open.
void RowTimes::check_length(Duration length) {
  const std::size_t column = column_of(ColumnRole::duration);
  const std::string& cell = csv_.text(column);
  if (lengths_differ_ || cell.empty()) return;
  const double seconds = to_seconds(length);
  const double coarseness = length % std::chrono::minutes{1} == Duration::zero() ? 60 : 2;
  const auto fits = [&](double amount, double unit) {
    return std::abs(amount * unit - seconds) < std::max({coarseness, unit, seconds / 20});
  };
  for (const char mark : {'.', ','}) {
    const std::optional<double> amount = spelt_number(cell, mark);
    const std::optional<double> stated = seconds_per(csv_.unit(column));
    for (const double unit : {1e-3, 1.0, 60.0, 3600.0, 86400.0})
      if (amount && fits(*amount, stated.value_or(unit))) return;
  }
  if (const auto stated = spelt_length(cell); stated && fits(to_seconds(*stated) / 60, 60)) return;
  const SpeltTime time = spelt_time(cell, DateOrder::day_first).value_or(SpeltTime{});
  if (time.clock && (fits(to_seconds(*time.clock), 1) || fits(to_seconds(*time.clock) / 60, 1)))
    return;
  lengths_differ_ = true;
  warnings_.push_back(
      {csv_.where(column),
       fmt::format("the column {} says {}, but the row lasts {} until its end; the ends were taken",
                   quoted_excerpt(columns_.name_of(ColumnRole::duration)), quoted_excerpt(cell),
                   format_duration(std::chrono::abs(length))),
       "to take the durations, add " + options_.column(ColumnRole::end, no_column)});
}

void RowTimes::settle_dates(std::vector<TimeRow>& rows) const {
  std::size_t date = 0;
  for (const TimeRow& row : rows) {
    if (date != 0 && row.unused_date != 0 && row.unused_date != date) {
      const std::string name = columns_.name_at(*watched_dates_);
      const std::string ignore =
          "if it does not matter, add " + options_.column(ColumnRole::date, no_column);
      throw InputError{
          {file_, row.line, 1},
          fmt::format("the column {} changes here, and is no part of the times",
                      quoted_excerpt(name)),
          fmt::format("to join them, add {}; {}",
                      !columns_.has(ColumnRole::date) ? options_.column(ColumnRole::date, name)
                      : counted_                      ? options_.spelt("time-format", "clock")
                                 : "a pattern such as " + options_.spelt("time-format", "%m%d%y"),
                      ignore)};
    }
    if (row.unused_date != 0) date = row.unused_date;
  }
  if (!open_date_ || (day_first_ && !month_first_)) return;
  // Within one day, the order makes no difference.
  const Duration first = rows.empty() ? Duration{} : rows[0].start_if_month_first;
  for (TimeRow& row : rows) {
    if (month_first_ && !day_first_) {
      row.start += row.start_if_month_first;
      if (row.end) *row.end += row.end_if_month_first;
    } else if (row.start_if_month_first != first || row.end_if_month_first != first) {
      throw InputError{open_date_->where,
                       fmt::format("{} could have the day or the month first",
                                   quoted_excerpt(open_date_->value)),
                       fmt::format("add {} or {}", options_.spelt("time-format", "day-first"),
                                   options_.spelt("time-format", "month-first"))};
    }
  }
}

}  // namespace notspot
