// Makes a trace of a table: of intervals, of outages, of changes or of samples.
#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>
#include <utility>

#include "base/text/numbered_lines.h"
#include "model/field/link_trace.h"
#include "model/field/trace_rows.h"

namespace notspot {
namespace {

constexpr const char* csv_hint =
    "write a header 'start,end,state', then rows such as '60,90.5,down', in seconds";

// The lines keep their numbers.
std::string without_comments(std::string_view text) {
  static const RE2 comment{R"((?m)^[ \t]*#.*\n?)"};
  std::string kept{text};
  RE2::GlobalReplace(&kept, comment, "\n");
  return kept;
}

class TableTracer {
 public:
  TableTracer(std::string_view text, const std::string& file, const TableOptions& options)
      : options_{options},
        table_{text, file, TableKind::trace, options, trace_.warnings},
        columns_{table_.columns()},
        has_lengths_{columns_.has(ColumnRole::end) || columns_.has(ColumnRole::duration)} {}

  LinkTrace trace() {
    rows_ = rows_of_one_link(table_, trace_.warnings);
    if (rows_.empty()) throw InputError{table_.header(), "the trace has no rows", csv_hint};
    const std::optional<TimeRow> astray = table_.put_in_order(rows_);
    if (has_lengths_ && are_probes()) has_lengths_ = false;
    // Intervals say the same in any order, unless the order is all that tells their days.
    if (astray && !has_lengths_ && are_nearly_in_order()) {
      warn(*astray, "time goes back by a moment, so the rows were sorted");
    } else if (astray && (!has_lengths_ || table_.scale() == RowTimes::Scale::time_of_day)) {
      throw InputError{table_.where(*astray), "time goes backwards",
                       "put the rows of one device in time order, with their dates, and with an "
                       "offset such as +01:00 where the clocks change"};
    }
    has_lengths_ ? check_intervals() : hold_until_next_rows();
    add_outages();
    describe();
    return std::move(trace_);
  }

 private:
  void warn(const TimeRow& row, std::string message, std::string hint = {}) {
    trace_.warnings.push_back({table_.where(row), std::move(message), std::move(hint)});
  }
  [[noreturn]] void refuse(const TimeRow& row, std::string message,
                           std::string hint = csv_hint) const {
    throw InputError{table_.where(row), std::move(message), std::move(hint)};
  }
  bool lists(bool up) const {
    return std::ranges::any_of(rows_, [&](const TimeRow& row) { return row.up == up; });
  }
  // The hint where a column of durations may have been misunderstood.
  std::string or_without_durations(const std::string& hint) const {
    if (columns_.has(ColumnRole::end) || !columns_.has(ColumnRole::time)) return hint;
    return fmt::format("{}; if {} is not how long each state lasts, add {}", hint,
                       quoted_excerpt(columns_.name_of(ColumnRole::duration)),
                       options_.column(ColumnRole::duration, no_column));
  }

  double covered_share() const {
    double covered = 0;
    for (const TimeRow& row : rows_) covered += to_seconds(row.end.value_or(row.start) - row.start);
    const double whole = to_seconds(rows_.back().end.value_or(rows_.back().start) - rows_[0].start);
    return whole > 0 ? covered / whole : 1;
  }

  // As where probes run side by side. A clock that was set back, or a second log, goes back
  // further.
  bool are_nearly_in_order() const {
    const Duration slack =
        std::min<Duration>(std::chrono::minutes{1}, (rows_.back().start - rows_[0].start) / 100);
    std::vector<Duration> as_written(rows_.size());
    for (const TimeRow& row : rows_) as_written[row.number] = row.start;
    Duration latest = as_written[0];
    return std::ranges::all_of(as_written, [&](Duration start) {
      latest = std::max(latest, start);
      return latest - start <= slack;
    });
  }

  // A log of probes says how long each took, and not how long its state lasted.
  bool are_probes() {
    if (!columns_.marks_instants || columns_.has(ColumnRole::end) ||
        options_.columns.contains(ColumnRole::duration) || !lists(true) || covered_share() >= 0.1)
      return false;
    const std::string name = columns_.name_of(ColumnRole::duration);
    trace_.warnings.push_back(
        {table_.header(),
         fmt::format("the column {} covers {:.2g}% of the time, so the rows were taken for probes, "
                     "each of which holds until the next",
                     quoted_excerpt(name), 100 * covered_share()),
         fmt::format("add {} if so, or {} if it is how long each state lasts",
                     options_.column(ColumnRole::duration, no_column),
                     options_.column(ColumnRole::duration, name))});
    return true;
  }

  void check_intervals() {
    if (TimeRow& last = rows_.back(); !last.end) {
      if (last.up == false)
        warn(last, "the last outage has no end, so the trace ends as it begins");
      last.end = last.start;
    }
    for (const TimeRow& row : rows_) {
      if (!row.end) refuse(row, "this interval has no end", or_without_durations("give it one"));
      if (!row.up) refuse(row, "this interval has no state", "write up or down");
      if (*row.end < row.start)
        refuse(row, "the interval ends before it starts",
               "correct the row; an end on a later day needs its date");
    }
    const auto same = [](const TimeRow& a, const TimeRow& b) {
      return a.start == b.start && a.end == b.end && a.up == b.up;
    };
    rows_.erase(std::unique(rows_.begin(), rows_.end(), same), rows_.end());
    const auto overlap = std::ranges::adjacent_find(
        rows_, [](const TimeRow& a, const TimeRow& b) { return b.start < *a.end; });
    if (overlap == rows_.end()) return;
    const std::string message =
        fmt::format("the interval starts before that of line {} is over", overlap->line);
    const std::string hint =
        or_without_durations("if the rows are of several devices, name their column with " +
                             options_.column(ColumnRole::device, "NAME"));
    if (lists(true)) refuse(overlap[1], message, hint);
    warn(overlap[1], message + "; outages that overlap were joined", hint);
  }

  // Each state lasts until the next row, and the last row ends the recording.
  void hold_until_next_rows() {
    const auto is_silent = [](const TimeRow& row) { return !row.up; };
    const std::string hint =
        options_.offline_when.empty()
            ? "write up or down"
            : "if such rows are offline, add their value as in " +
                  options_.spelt("offline-when", options_.offline_when[0].column.value + " = -");
    if (columns_.unused_length && lists(true) != lists(false)) {
      const std::string name = columns_.name_at(*columns_.unused_length);
      Diagnostic doubt{table_.header(),
                       fmt::format("the column {} was left out, and all rows have one state",
                                   quoted_excerpt(name)),
                       fmt::format("if the rows are intervals, add {} or {}",
                                   options_.column(ColumnRole::end, name),
                                   options_.column(ColumnRole::duration, name))};
      if (lists(false)) throw InputError{doubt};
      trace_.warnings.push_back(std::move(doubt));
    }
    if (!lists(true) && !lists(false)) refuse(rows_[0], "no row says how the link is", hint);
    if (!lists(true)) {
      refuse(rows_[0], "no row says that the link is up, so the outages have no ends",
             options_.offline_when.empty() ? "log the returns too, or give each outage an 'end'"
                                           : "a threshold is in the unit of its column");
    }
    if (const auto silent = std::ranges::find_if(rows_, is_silent); silent != rows_.end()) {
      warn(*silent,
           fmt::format("the state is not known in {}, so the one before was taken to go on",
                       counted(std::ranges::count_if(rows_, is_silent), "row")),
           hint);
    }
    std::optional<bool> up = std::ranges::find_if_not(rows_, is_silent)->up;
    for (std::size_t i = 0; i < rows_.size(); ++i) {
      rows_[i].up = up = rows_[i].up ? rows_[i].up : up;
      rows_[i].end = rows_[std::min(i + 1, rows_.size() - 1)].start;
    }
    warn_of_pauses();
    if (up == false)
      warn(rows_.back(), "the log ends offline, so its last outage ends with this row");
  }

  // A logger that samples falls silent when it is switched off, or when it has no link itself.
  void warn_of_pauses() {
    constexpr int unusually = 20;
    std::vector<Duration> steps;
    std::size_t repeats = 0;
    for (std::size_t i = 1; i < rows_.size(); ++i) {
      if (rows_[i].start > rows_[i - 1].start) steps.push_back(rows_[i].start - rows_[i - 1].start);
      repeats += rows_[i].up == rows_[i - 1].up ? 1 : 0;
    }
    if (steps.empty() || 3 * repeats < rows_.size()) return;
    std::ranges::sort(steps);
    const Duration usual = steps[(steps.size() - 1) / 2];
    if (steps.back() / unusually <= usual) return;
    const TimeRow& row =
        std::ranges::max(rows_, {}, [](const TimeRow& r) { return *r.end - r.start; });
    warn(row,
         fmt::format(
             "rows come every {}, but none for {} after this one; the link was taken to stay {}",
             format_duration(usual), format_duration(steps.back()), *row.up ? "up" : "down"));
  }

  // A stopwatch shows less than an hour at first, and a clock seldom does.
  bool counts_from_first_row() const {
    const Duration first = rows_[0].start;
    switch (table_.scale()) {
      case RowTimes::Scale::counted: return false;
      case RowTimes::Scale::time_of_day:
        return table_.is_surely_of_day() || first >= std::chrono::hours{1};
      case RowTimes::Scale::dated: break;
    }
    return first < Duration::zero() || first >= std::chrono::days{1};
  }

  void add_outages() {
    const Duration zero = counts_from_first_row() ? rows_[0].start : Duration::zero();
    if (rows_[0].start < zero) refuse(rows_[0], "a time cannot be negative");
    const auto add_down = [&](Duration begin, Duration end) {
      if (!trace_.down.empty() && trace_.down.back().end >= begin - zero)
        trace_.down.back().end = std::max(trace_.down.back().end, end - zero);
      else if (end > begin)
        trace_.down.push_back({begin - zero, end - zero});
    };
    const bool lists_up = lists(true), lists_down = lists(false);
    Duration known = has_lengths_ ? zero : rows_[0].start;
    for (const TimeRow& row : rows_) {
      if (*row.end - zero > longest_recording)
        refuse(row, "the trace is over the limit of ten years");
      if (row.start > known && lists_up && lists_down && &row != rows_.data()) {
        refuse(row,
               fmt::format("nothing says how the link is in the {} before this row",
                           format_duration(row.start - known)),
               or_without_durations("add that row, or list only the intervals of one state"));
      }
      if (!lists_down) add_down(known, row.start);
      if (row.up == false) add_down(row.start, *row.end);
      known = std::max(known, *row.end);
    }
    trace_.length = known - zero;
    if (trace_.length == Duration::zero()) refuse(rows_.back(), "the trace lasts no time");
    if (!lists_down && has_lengths_) warn_of_unlisted_outages(zero);
  }

  void warn_of_unlisted_outages(Duration zero) {
    const Duration opening = rows_[0].start - zero;
    const bool may_be_clock =
        table_.scale() == RowTimes::Scale::time_of_day || 2 * opening > trace_.length;
    if (opening > Duration::zero() && may_be_clock && !options_.time_format.of_day) {
      warn(rows_[0],
           fmt::format("the {} before this row were taken for an outage", format_duration(opening)),
           fmt::format("add {} if so, or {} to begin with this row",
                       options_.spelt("time-format", "elapsed"),
                       options_.spelt("time-format", "clock")));
    }
    if (covered_share() < 0.1 || (columns_.marks_instants && covered_share() < 0.99)) {
      warn(rows_[0],
           fmt::format("the rows cover {:.2g}% of the time, and the rest was taken for outages",
                       100 * covered_share()),
           or_without_durations("a table of intervals that are all up leaves out the outages"));
    }
  }

  void describe() {
    for (std::size_t role = 0; role < column_roles.size(); ++role) {
      const std::optional<std::size_t> place = columns_.layout.places[role];
      if (place && (has_lengths_ || role != column_of(ColumnRole::duration)))
        trace_.columns.emplace_back(column_roles[role], columns_.name_at(*place));
    }
    trace_.counts_from_first_row = counts_from_first_row();
  }

  LinkTrace trace_{.format = LinkTrace::Format::csv};
  const TableOptions& options_;
  TimeTable table_;
  const TableColumns& columns_;
  bool has_lengths_;
  std::vector<TimeRow> rows_;
};

}  // namespace

LinkTrace parse_interval_csv(std::string_view text, const std::string& file,
                             const TableOptions& options) {
  return TableTracer{without_comments(text), file, options}.trace();
}

LinkTrace parse_interval_csv(std::string_view text, const std::string& file) {
  return parse_interval_csv(text, file, {});
}

}  // namespace notspot
