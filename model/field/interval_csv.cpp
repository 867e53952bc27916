// Reads a table of the intervals in which a link was up or down.
#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/formats/csv_reader.h"
#include "base/text/numbered_lines.h"
#include "base/text/spellings.h"
#include "model/field/link_trace.h"

namespace notspot {
namespace {

constexpr const char* csv_hint =
    "write a header 'start,end,state', then rows such as '60,90.5,down', in seconds";

enum class IntervalPart { start, end, duration, state };
using IntervalLayout = std::vector<IntervalPart>;

struct IntervalRow {
  Duration start{};
  std::optional<Duration> end;  // None where it lasts until the next row.
  bool up = false;
  Location where;
};

CsvColumn time_column(std::initializer_list<const char*> words) {
  CsvColumn column;
  for (const char* word : words) {
    column.names.emplace_back(word);
    for (const char* unit : {"s", "ms", "min"})
      column.names.push_back(fmt::format("{0}_{1} ({1})", word, unit));
  }
  return column;
}

std::vector<CsvColumn> columns_of(const IntervalLayout& layout) {
  std::vector<CsvColumn> columns;
  for (const IntervalPart part : layout) {
    if (part == IntervalPart::start)
      columns.push_back(
          time_column({"start", "start_time", "begin", "from", "time", "timestamp", "t"}));
    else if (part == IntervalPart::end)
      columns.push_back(time_column({"end", "end_time", "stop", "to", "until"}));
    else if (part == IntervalPart::duration)
      columns.push_back(time_column({"duration", "length", "seconds"}));
    else
      columns.push_back({{"state", "status", "link", "event", "connected", "online"}});
  }
  return columns;
}

std::optional<bool> parse_is_up(std::string_view cell) {
  const std::string word = lower_case(cell);
  for (const char* up : {"up", "online", "link-up", "true", "1"})
    if (word == up) return true;
  for (const char* down : {"down", "offline", "link-down", "false", "0"})
    if (word == down) return false;
  return std::nullopt;
}

// Only what can mean one thing: 'up,60' has a duration, and '0,up' a time.
IntervalLayout layout_without_header(std::string_view text, const std::string& file) {
  using enum IntervalPart;
  CsvReader first{text, file, columns_of({start, end, state}), true};
  if (!first.next()) throw InputError{{file, 1, 1}, "the trace has no rows", csv_hint};
  const auto is_state = [&](std::size_t i) {
    return parse_is_up(first.text(i)) && !parse_number(first.text(i));
  };
  const bool three = !first.text(2).empty();
  if (is_state(0))
    return three ? IntervalLayout{state, start, end} : IntervalLayout{state, duration};
  if (first.text(0).find_first_of("0123456789") == std::string::npos) {
    first.reject(0, "the header does not name the columns of an interval",
                 "name 'start,end,state', 'start,duration,state', 'duration,state' or "
                 "'time,state'; without 'state', each row is an outage");
  }
  if (!is_state(1)) return three ? IntervalLayout{start, end, state} : IntervalLayout{start, end};
  if (!three && parse_number(first.text(0)) == 0.0) return {start, state};
  first.reject(0, "without a header, the meaning of these columns is unclear", csv_hint);
}

IntervalLayout layout_of(std::string_view text, const std::string& file) {
  using enum IntervalPart;
  const std::vector<IntervalLayout> layouts{{start, end, state}, {start, duration, state},
                                            {start, end},        {start, duration},
                                            {duration, state},   {start, state}};
  for (const IntervalLayout& layout : layouts)
    if (CsvReader::has_header(text, columns_of(layout))) return layout;
  return layout_without_header(text, file);
}

void check_order(const IntervalRow& row, const std::vector<IntervalRow>& earlier) {
  if (row.end && *row.end < row.start)
    throw InputError{row.where, "the interval ends before it starts", csv_hint};
  const Duration first = earlier.empty() ? row.start : earlier.front().start;
  if (row.end.value_or(row.start) - first > longest_recording)
    throw InputError{row.where, "the trace is over the limit of ten years", csv_hint};
  if (!earlier.empty() && row.start < earlier.back().end.value_or(earlier.back().start)) {
    throw InputError{row.where,
                     fmt::format("the interval starts before that of line {} is over",
                                 earlier.back().where.line),
                     "put the rows in time order, without overlaps"};
  }
}

std::vector<IntervalRow> read_rows(const std::string& text, const std::string& file) {
  const IntervalLayout layout = layout_of(text, file);
  CsvReader reader{text, file, columns_of(layout), true};
  // Its column of states may be one of those that we do not know.
  if (std::ranges::count(layout, IntervalPart::state) == 0 && !reader.other_headers().empty()) {
    throw InputError{{file, 1, 1},
                     "there is a column " + quoted_excerpt(reader.other_headers()[0]) +
                         ", but none called 'state'",
                     "name the column of up and down 'state'; a list of outages has two columns"};
  }
  std::vector<IntervalRow> rows;
  while (reader.next()) {
    IntervalRow row{.where = reader.where(0)};
    if (!rows.empty()) row.start = rows.back().end.value_or(Duration::zero());
    for (std::size_t column = 0; column < layout.size(); ++column) {
      if (layout[column] == IntervalPart::state) {
        const std::optional<bool> up = parse_is_up(reader.text(column));
        if (!up)
          reader.reject(column, quoted_excerpt(reader.text(column)) + " is not a state",
                        "write up or down");
        row.up = *up;
        continue;
      }
      const Duration time = reader.time(column);
      if (time < Duration::zero()) reader.reject(column, "a time cannot be negative", csv_hint);
      if (layout[column] == IntervalPart::start)
        row.start = time;
      else
        row.end = layout[column] == IntervalPart::end ? time : row.start + time;
    }
    check_order(row, rows);
    rows.push_back(std::move(row));
  }
  return rows;
}

// The lines keep their numbers.
std::string without_comments(std::string_view text) {
  static const RE2 comment{R"((?m)^[ \t]*#.*\n?)"};
  std::string kept{text};
  RE2::GlobalReplace(&kept, comment, "\n");
  return kept;
}

// A table of changes: each state lasts until the next row, and the last row ends the recording.
void close_open_rows(std::vector<IntervalRow>& rows) {
  if (rows.back().end) return;
  if (!rows.back().up) {
    throw InputError{rows.back().where, "the last outage has no end",
                     "add a row that says when the link is up again"};
  }
  for (std::size_t i = 0; i < rows.size(); ++i)
    rows[i].end = rows[std::min(i + 1, rows.size() - 1)].start;
}

}  // namespace

LinkTrace parse_interval_csv(std::string_view text, const std::string& file) {
  std::vector<IntervalRow> rows = read_rows(without_comments(text), file);
  if (rows.empty()) throw InputError{{file, 1, 1}, "the trace has no rows", csv_hint};
  close_open_rows(rows);
  // A date, or seconds since 1970, counts from the first row.
  const Duration zero = rows[0].start > longest_recording ? rows[0].start : Duration::zero();
  LinkTrace trace{.format = LinkTrace::Format::csv, .length = *rows.back().end - zero};
  if (trace.length == Duration::zero())
    throw InputError{rows.back().where, "the trace lasts no time", csv_hint};

  const auto add_down = [&](Duration begin, Duration end) {
    if (!trace.down.empty() && trace.down.back().end == begin - zero)
      trace.down.back().end = end - zero;
    else if (end > begin)
      trace.down.push_back({begin - zero, end - zero});
  };
  const bool lists_up = std::ranges::any_of(rows, &IntervalRow::up);
  const bool lists_down = !std::ranges::all_of(rows, &IntervalRow::up);
  Duration known = zero;
  for (const IntervalRow& row : rows) {
    if (row.start > known && lists_up && lists_down && &row != rows.data()) {
      throw InputError{row.where,
                       fmt::format("nothing says how the link is in the {} before this row",
                                   format_duration(row.start - known)),
                       "add that row, or list only the intervals of one state"};
    }
    if (!lists_down) add_down(known, row.start);
    if (!row.up) add_down(row.start, *row.end);
    known = *row.end;
  }
  return trace;
}

}  // namespace notspot
