#include "model/tables/table_columns.h"

#include <fmt/core.h>
#include <re2/re2.h>

#include <algorithm>

#include "base/lists.h"
#include "base/text/numbered_lines.h"
#include "base/text/spelt_times.h"
#include "base/text/text.h"
#include "model/tables/headings.h"
#include "model/tables/link_states.h"

namespace notspot {
namespace {

using Headings = std::vector<std::string>;

std::optional<std::size_t> column_number(const std::string& name) {
  static const RE2 digits{R"(([1-9]\d{0,3}))"};
  std::size_t number = 0;
  return RE2::FullMatch(name, digits, &number) ? std::optional{number - 1} : std::nullopt;
}

std::optional<std::size_t> place_of_heading(const Headings& header, const std::string& name) {
  auto found = std::ranges::find(header, name);
  if (const std::string key = read_csv_heading(name).key; found == header.end() && !key.empty()) {
    found = std::ranges::find_if(
        header, [&](const std::string& cell) { return read_csv_heading(cell).key == key; });
  }
  return found == header.end() ? std::nullopt : std::optional<std::size_t>{found - header.begin()};
}

bool is_number_or_time(const std::string& cell) {
  return spelt_number(cell, '.') || spelt_number(cell, ',') ||
         spelt_time(cell, DateOrder::day_first) || spelt_time(cell, DateOrder::month_first);
}

class ColumnFinder {
 public:
  ColumnFinder(std::string_view text, const std::string& file, TableKind kind,
               const TableOptions& options)
      : text_{text}, file_{file}, kind_{kind}, options_{options} {}

  TableColumns find() {
    CsvLayout& layout = found_.layout;
    layout = CsvReader::find_layout(text_, [&](const Headings& row) { return score(row); });
    layout.places.resize(column_roles.size());
    for (const auto& [role, name] : options_.columns)
      if (name.value != no_column) place(role) = place_of(name);
    for (const OfflineTest& test : options_.offline_when)
      layout.places.emplace_back(place_of(test.column));
    if (!layout.header.empty())
      read_header();
    else if (kind_ == TableKind::trace && !found_.has(ColumnRole::time) &&
             !found_.has(ColumnRole::duration))
      read_first_row();
    check_needs();
    layout.units.resize(layout.places.size());
    for (const ColumnRole role : {ColumnRole::time, ColumnRole::end, ColumnRole::duration})
      if (found_.has(role)) layout.units[column_of(role)] = unit_in_heading(found_.name_of(role));
    return std::move(found_);
  }

 private:
  std::optional<std::size_t>& place(ColumnRole role) {
    return found_.layout.places[column_of(role)];
  }
  bool is_stated(ColumnRole role) const { return options_.columns.contains(role); }
  bool is_taken(std::size_t at) const { return std::ranges::count(found_.layout.places, at) > 0; }

  // How many roles a row names. A lone one beside a number or a time is part of a title or a row.
  int score(const Headings& row) const {
    std::vector<bool> named(column_roles.size());
    for (const std::string& cell : row)
      if (const auto meaning = meaning_of_heading(cell, kind_))
        named[column_of(meaning->role)] = true;
    for (const auto& [role, name] : options_.columns)
      named.push_back(name.value != no_column && !column_number(name.value) &&
                      place_of_heading(row, name.value));
    for (const OfflineTest& test : options_.offline_when)
      named.push_back(!column_number(test.column.value) &&
                      place_of_heading(row, test.column.value));
    const auto count = static_cast<int>(std::ranges::count(named, true));
    if (count > 1 || (count == 0 && !lacks_numbered_time(row))) return count;
    return row.size() > 1 && std::ranges::none_of(row, is_number_or_time) ? 1 : 0;
  }

  // Columns may go by their numbers under a header that has no known name.
  bool lacks_numbered_time(const Headings& row) const {
    const auto time = options_.columns.find(ColumnRole::time);
    const auto at =
        time == options_.columns.end() ? std::nullopt : column_number(time->second.value);
    return at && *at < row.size() && !row[*at].empty() &&
           row[*at].find_first_of("0123456789") == std::string::npos;
  }

  std::size_t place_of(const Located<std::string>& name) const {
    const Headings& header = found_.layout.header;
    if (const auto at = place_of_heading(header, name.value)) return *at;
    const std::optional<std::size_t> number = column_number(name.value);
    if (number && *number < found_.layout.width) return *number;
    throw InputError{name.where,
                     fmt::format("{} has no column {}", file_, quoted_excerpt(name.value)),
                     header.empty() ? "without a header, a column goes by its number, from 1"
                                    : suggestion(name.value, header)};
  }

  void read_header() {
    using Trait = HeadingMeaning::Trait;
    static const RE2 of_outages{"(?i)outage|downtime|offline|incident|^down|gap"};
    const Headings& header = found_.layout.header;
    std::vector<std::optional<HeadingMeaning>> best(column_roles.size());
    std::optional<std::size_t> start;
    for (std::size_t at = 0; at < header.size(); ++at) {
      found_.speaks_of_outages |= RE2::PartialMatch(header[at], of_outages);
      const std::optional<HeadingMeaning> meaning = meaning_of_heading(header[at], kind_);
      if (!meaning) continue;
      if (meaning->role == ColumnRole::time && meaning->trait == Trait::none) start = at;
      std::optional<HeadingMeaning>& rival = best[column_of(meaning->role)];
      const bool wins = is_stated(meaning->role)
                            ? place(meaning->role) == at
                            : !is_taken(at) && (!rival || meaning->rank < rival->rank);
      if (!wins) continue;
      rival = meaning;
      place(meaning->role) = at;
    }
    const auto has_trait = [&](ColumnRole role, Trait trait) {
      return best[column_of(role)] && best[column_of(role)]->trait == trait;
    };
    found_.marks_instants = has_trait(ColumnRole::time, Trait::instant);
    found_.tells_offline = has_trait(ColumnRole::state, Trait::offline);
    found_.device_is_a_guess =
        has_trait(ColumnRole::device, Trait::guess) && !is_stated(ColumnRole::device);
    if (found_.marks_instants && !is_stated(ColumnRole::time)) found_.unused_start = start;
    settle_roles(has_trait(ColumnRole::end, Trait::guess),
                 has_trait(ColumnRole::duration, Trait::guess));
    for (std::size_t at = 0; at < header.size(); ++at)
      if (!header[at].empty() && !is_taken(at)) found_.others.push_back(at);
  }

  void settle_roles(bool end_is_a_guess, bool duration_is_a_guess) {
    using enum ColumnRole;
    if (!found_.has(time) && !is_stated(time) && found_.has(date)) {
      std::swap(place(time), place(date));
      found_.marks_instants = true;
    }
    if (!found_.has(end) && !is_stated(end)) std::swap(place(end), place(end_date));
    if (!options_.offline_when.empty()) place(state).reset();
    if (!found_.marks_instants) return;
    // Beside a 'time', they may as well be those of a whole trip, or of the outage that is over.
    const bool has_states = found_.has(state) || !options_.offline_when.empty();
    for (const auto& [role, is_a_guess] :
         {std::pair{duration, duration_is_a_guess}, {end, end_is_a_guess}}) {
      const bool is_doubtful = kind_ == TableKind::log || (has_states && is_a_guess);
      if (!found_.has(role) || is_stated(role) || !is_doubtful) continue;
      found_.unused_length = place(role);
      place(role).reset();
    }
  }

  // Only what can mean one thing: 'up,60' has a duration, and '0,up' a time.
  void read_first_row() {
    using enum ColumnRole;
    CsvLayout bare = found_.layout;
    bare.places.clear();
    CsvReader first{text_, file_, {}, bare};
    if (!first.next()) throw InputError{{file_, 1, 1}, "the trace has no rows"};
    const auto take = [&](std::initializer_list<ColumnRole> roles) {
      found_.layout.width = 0;
      for (const ColumnRole role : roles) place(role) = found_.layout.width++;
    };
    const auto is_state = [&](std::size_t at) {
      return spelt_state(first.text_at(at), false) && !parse_number(first.text_at(at));
    };
    const auto refuse = [&](const char* message) {
      throw InputError{
          {file_, first.line(), 1},
          message,
          fmt::format("name the columns 'start,end,state' or 'time,state', or say which "
                      "is which, by name or number, as in {} and {}",
                      options_.column(time, "1"), options_.column(state, "2"))};
    };
    const std::string& cell = first.text_at(0);
    if (!is_state(0) && cell.find_first_of("0123456789") == std::string::npos)
      refuse("the header does not name the columns of an interval");
    const bool three = !first.text_at(2).empty();
    const bool sure = first.text_at(3).empty() && !found_.has(state) && !found_.has(end) &&
                      options_.offline_when.empty();
    if (sure && is_state(0)) return three ? take({state, time, end}) : take({state, duration});
    if (sure && !is_state(1)) return three ? take({time, end, state}) : take({time, end});
    const std::optional<double> number = parse_number(cell);
    constexpr double earliest_unix_time = 1e9;
    const auto day = spelt_time(cell, DateOrder::day_first);
    const auto moment = day ? day : spelt_time(cell, DateOrder::month_first);
    if (!sure || three ||
        !(number == 0.0 || number > earliest_unix_time || (moment && moment->date)))
      refuse("without a header, the meaning of these columns is unclear");
    take({time, state});
    found_.marks_instants = true;
  }

  void check_needs() const {
    using enum ColumnRole;
    const Headings& header = found_.layout.header;
    const auto missing = [&](ColumnRole role, const char* usual, const std::string& otherwise) {
      const Headings names =
          mapped(found_.others, [&](std::size_t at) { return quoted_excerpt(header[at]); });
      throw InputError{
          {file_, found_.layout.header_line, 1},
          header.empty() ? fmt::format("there is no header with a column '{}'", usual)
                         : fmt::format("the header has no column '{}'", usual),
          fmt::format("name it with {}{}{}",
                      options_.column(role, header.empty() ? "NUMBER" : "NAME"), otherwise,
                      names.empty() ? "" : "; the other columns are " + abridged(names, 12))};
    };
    const bool has_states = found_.has(state) || !options_.offline_when.empty();
    const std::string threshold =
        ", or give a threshold such as " + options_.spelt("offline-when", "RSRP < -110");
    if (kind_ == TableKind::trace) {
      const bool rows_follow_on = found_.has(duration) && has_states && !found_.has(end);
      if (!found_.has(time) && !rows_follow_on) missing(time, "time", "");
      if (!has_states && !found_.has(end) && !found_.has(duration))
        missing(state, "state", threshold);
      return;
    }
    if (!found_.has(time)) missing(time, "time", "");
    if (!found_.has(step)) missing(step, "step", "");
    if (!found_.has(trip) && !is_stated(trip))
      missing(trip, "trip", "; if the file is one trip, add " + options_.column(trip, no_column));
    if (!has_states && !is_stated(state)) {
      missing(state, "online",
              threshold + "; to learn only the steps, add " + options_.column(state, no_column));
    }
  }

  std::string_view text_;
  const std::string& file_;
  TableKind kind_;
  const TableOptions& options_;
  TableColumns found_;
};

}  // namespace

std::string TableColumns::name_at(std::size_t place) const {
  const bool named = place < layout.header.size() && !layout.header[place].empty();
  return named ? layout.header[place] : std::to_string(place + 1);
}

TableColumns find_columns(std::string_view text, const std::string& file, TableKind kind,
                          const TableOptions& options) {
  return ColumnFinder{text, file, kind, options}.find();
}

}  // namespace notspot
