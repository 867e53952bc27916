// A table with the columns trip, time, step and online. Each row holds until its trip's next.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "base/text/numbered_lines.h"
#include "importers/labels.h"
#include "importers/learn/trips.h"
#include "importers/look_alikes.h"
#include "model/tables/time_table.h"

namespace notspot {
namespace {

// Logs are long, so names are kept once.
struct RowNames {
  const std::string* step = nullptr;
  const std::string* device = nullptr;
};

struct KnownNames {
  std::set<std::string> all;
  LookAlikes look_alikes;
};

using TripRows = std::vector<TimeRow>;

class EventLogReader {
 public:
  EventLogReader(const std::string& text, const std::string& file, FieldData& data)
      : data_{data},
        table_{text, file, TableKind::log, data.table, data.warnings},
        columns_{table_.columns()},
        // Under another heading, they only tell trips apart.
        names_devices_{columns_.has(ColumnRole::device) &&
                       (data.table.columns.contains(ColumnRole::device) ||
                        read_csv_heading(columns_.name_of(ColumnRole::device)).key == "device")} {}

  void read() {
    std::map<std::string, std::size_t> trip_numbers;
    std::vector<TripRows> trips;
    while (const std::optional<TimeRow> row = table_.next()) {
      if (row->end && *row->end < row->start)
        throw InputError{table_.where(*row), "the row ends before it starts"};
      const std::string trip = columns_.has(ColumnRole::trip) ? name_in(ColumnRole::trip) : "";
      const auto [number, fresh] = trip_numbers.emplace(plain_ascii_forms(trip), trips.size());
      TripRows& rows = fresh ? trips.emplace_back() : trips[number->second];
      const Duration step = fresh ? Duration{} : row->start - rows.back().start;
      goes_forwards_ |= step > Duration::zero() && step < std::chrono::hours{12};
      rows.push_back(*row);
      const std::string device = one_line(table_.csv().text(column_of(ColumnRole::device)));
      names_.push_back({kept(steps_, name_in(ColumnRole::step), ColumnRole::step),
                        kept(devices_, device, ColumnRole::device)});
    }
    if (trips.empty()) data_.warnings.push_back({{table_.header().file}, "the log has no rows"});
    warn_of_unused_times();
    for (TripRows& trip : trips)
      for (TripRows& rows : split_by_device(std::move(trip))) add_trip(rows);
  }

 private:
  std::string name_in(ColumnRole role) const {
    const CsvReader& csv = table_.csv();
    const std::size_t column = column_of(role);
    std::string name = one_line(csv.text(column));
    if (name.empty())
      csv.reject(column, quoted_excerpt(columns_.name_of(role)) + " is empty in this row");
    if (name == "#N/A" || (name.starts_with('#') && name.ends_with('!')))
      csv.reject(column, fmt::format("'{}' is a spreadsheet's error, not a {}", name,
                                     column_roles[column]));
    return name;
  }

  const std::string* kept(KnownNames& known, const std::string& name, ColumnRole role) {
    const auto [place, first] = known.all.insert(name);
    if (const auto alike = first ? known.look_alikes.add(name) : std::nullopt) {
      data_.warnings.push_back({table_.csv().where(column_of(role)),
                                fmt::format("'{}' looks like '{}', but is another {}", name, *alike,
                                            column_roles[column_of(role)])});
    }
    return &*place;
  }

  void warn_of_unused_times() {
    if (columns_.unused_start) {
      const std::string start = columns_.name_at(*columns_.unused_start),
                        time = columns_.name_of(ColumnRole::time);
      data_.warnings.push_back({table_.header(),
                                fmt::format("the column {} was left out: each row begins at its {}",
                                            quoted_excerpt(start), quoted_excerpt(time)),
                                fmt::format("if that is when it ends, add {} and {}",
                                            data_.table.column(ColumnRole::time, start),
                                            data_.table.column(ColumnRole::end, time))});
    }
    if (!columns_.unused_length) return;
    const std::string name = columns_.name_at(*columns_.unused_length);
    data_.warnings.push_back(
        {table_.header(),
         fmt::format("the column {} was left out: each row holds until the next",
                     quoted_excerpt(name)),
         fmt::format("if it tells of the row itself, add {} or {}",
                     data_.table.column(ColumnRole::end, name),
                     data_.table.column(ColumnRole::duration, name))});
  }

  // One trip may pass from device to device. But where each sets out from the same step, they
  // only number their trips alike.
  std::vector<TripRows> split_by_device(TripRows trip) {
    std::vector<TripRows> parts;
    if (devices_.all.size() < 2) {
      parts.push_back(std::move(trip));
      return parts;
    }
    std::map<std::string_view, TripRows> of_device;
    for (const TimeRow& row : trip) of_device[*names_[row.number].device].push_back(row);
    std::set<const std::string*> first_steps;
    bool each_moves = !of_device.contains("");
    for (auto& [device, rows] : of_device) {
      const std::string* first = step_of(std::ranges::min(rows, {}, &TimeRow::start));
      first_steps.insert(first);
      each_moves =
          each_moves && std::ranges::any_of(rows, [&](auto& row) { return step_of(row) != first; });
      parts.push_back(std::move(rows));
    }
    if (parts.size() < 2) return parts;
    const bool split = !columns_.has(ColumnRole::trip) || (each_moves && first_steps.size() == 1);
    if (!split && !take_turns(trip)) return {std::move(trip)};
    const std::string name = quoted_excerpt(columns_.name_of(ColumnRole::device));
    if (!std::exchange(warned_of_devices_, true)) {
      data_.warnings.push_back(
          {table_.where(trip[0]),
           split
               ? fmt::format("each device in the column {} was taken to make trips of its own",
                             name)
               : fmt::format("the devices in the column {} take turns at the same steps, and were "
                             "taken to make one trip together",
                             name),
           fmt::format("choose one with {}; if the column does not matter, add {}",
                       data_.table.spelt("device", *names_[trip[0].number].device),
                       data_.table.column(ColumnRole::device, no_column))});
    }
    return split ? parts : std::vector<TripRows>(1, trip);
  }

  // Whether several devices do one step.
  bool take_turns(const TripRows& trip) const {
    std::map<std::string_view, const std::string*> done_by;
    return std::ranges::any_of(trip, [&](const TimeRow& row) {
      const auto [step, device] = names_[row.number];
      return !device->empty() && done_by.emplace(*step, device).first->second != device;
    });
  }

  const std::string* step_of(const TimeRow& row) const { return names_[row.number].step; }

  // Nothing ends the last row. In a visit that is sampled, it holds as long as the one before.
  std::optional<Duration> span_of(const TripRows& rows, std::size_t i) const {
    const TimeRow& row = rows[i];
    if (i + 1 < rows.size())
      return std::min(row.end.value_or(Duration::max()), rows[i + 1].start) - row.start;
    if (row.end) return *row.end - row.start;
    if (i < 2 || step_of(rows[i - 1]) != step_of(row) || step_of(rows[i - 2]) != step_of(row))
      return std::nullopt;
    return std::min(row.start - rows[i - 1].start, rows[i - 1].start - rows[i - 2].start);
  }

  void add_trip(TripRows& rows) {
    const std::optional<TimeRow> astray = table_.put_in_order(rows, !goes_forwards_);
    if (astray && !std::exchange(warned_of_order_, true)) {
      data_.warnings.push_back(
          {table_.where(*astray),
           "time goes backwards within a trip, so its rows were sorted by time",
           "each trip needs its own name, and one that lasts long needs dates"});
    }
    Trip& trip = data_.trips.emplace_back();
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const TimeRow& row = rows[i];
      const auto [step, device] = names_[row.number];
      if (i == 0 || step_of(rows[i - 1]) != step)
        trip.visits.push_back({.step = *step, .device = names_devices_ ? *device : ""});
      SeenVisit& visit = trip.visits.back();
      const std::optional<Duration> span = span_of(rows, i);
      if (span) visit.duration = visit.duration.value_or(Duration{}) + *span;
      if (!row.up) continue;
      ++visit.samples;
      visit.watched += span.value_or(Duration{});
      if (*row.up) continue;
      ++visit.offline_samples;
      visit.offline += span.value_or(Duration{});
    }
  }

  FieldData& data_;
  TimeTable table_;
  const TableColumns& columns_;
  bool names_devices_;
  KnownNames steps_;
  KnownNames devices_;
  std::vector<RowNames> names_;  // By TimeRow::number.
  bool goes_forwards_ = false;  // In some trip, so that the log does not have its newest row first.
  bool warned_of_order_ = false;
  bool warned_of_devices_ = false;
};

}  // namespace

void read_event_log(const std::string& text, const std::string& file, FieldData& data) {
  EventLogReader{text, file, data}.read();
}

}  // namespace notspot
