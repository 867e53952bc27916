#include "model/field/trace_rows.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text/numbered_lines.h"
#include "base/text/text.h"

namespace notspot {
namespace {

// What a column's cells show about it, whatever it is called.
class ColumnWatch {
 public:
  explicit ColumnWatch(std::size_t place) : place_{place} {}

  void see(const CsvReader& csv, std::optional<bool> up) {
    constexpr std::size_t most_values = 1000;
    const std::string& cell = csv.text_at(place_);
    if (cell.empty() || values_.size() > most_values) return;
    const auto [known, fresh] = last_state_.emplace(cell, up);
    if (fresh) {
      values_.push_back(cell);
      has_numbers_ = has_numbers_ || parse_number(cell);
      const std::optional<bool> state = spelt_state(cell, false);
      only_states_ = only_states_ && state;
      if (state) (*state ? says_up_ : says_down_) = true;
    }
    const bool returns = !fresh && cell != previous_;
    returns_ = returns_ || returns;
    // Merged, the rows show a change that this value's own rows do not.
    invents_changes_ = invents_changes_ || (returns && up != previous_up_ && up == known->second);
    changes_itself_ = changes_itself_ || up != known->second;
    known->second = previous_up_ = up;
    previous_ = cell;
  }

  std::size_t place() const { return place_; }
  const std::vector<std::string>& values() const { return values_; }
  bool returns() const { return returns_; }
  bool holds_states() const { return only_states_ && says_up_ && (says_down_ || !has_numbers_); }
  bool may_hold_devices() const {
    constexpr std::size_t few = 20;
    return invents_changes_ && changes_itself_ && !has_numbers_ && values_.size() <= few;
  }

 private:
  std::size_t place_;
  std::vector<std::string> values_;
  std::map<std::string, std::optional<bool>> last_state_;
  std::string previous_;
  std::optional<bool> previous_up_;
  bool has_numbers_ = false;
  bool only_states_ = true;
  bool says_up_ = false;
  bool says_down_ = false;
  bool returns_ = false;
  bool invents_changes_ = false;
  bool changes_itself_ = false;
};

// An address may change while its device stays the same, but then the old one does not come back.
void require_one_device(const TimeTable& table, const ColumnWatch& devices, bool lists_outages) {
  const TableOptions& options = table.options();
  if (options.device || devices.values().size() < 2) return;
  if (table.columns().device_is_a_guess && !devices.returns() && !lists_outages) return;
  throw InputError{table.header(),
                   fmt::format("the column {} names several devices: {}",
                               quoted_excerpt(table.columns().name_at(devices.place())),
                               abridged(devices.values(), 5)),
                   fmt::format("choose one with {}; if all rows tell of one link, add {}",
                               options.spelt("device", devices.values()[0]),
                               options.column(ColumnRole::device, no_column))};
}

// Rows that follow on without a break are no list of outages.
bool follow_on(const std::vector<TimeRow>& rows) {
  std::size_t touching = 0;
  for (std::size_t i = 1; i < rows.size(); ++i)
    touching += rows[i - 1].end == rows[i].start || rows[i].end == rows[i - 1].start ? 1 : 0;
  return 2 * touching >= rows.size() && touching > 0;
}

void check_list_of_outages(const TimeTable& table, const std::vector<ColumnWatch>& others,
                           const std::vector<TimeRow>& rows, std::vector<Diagnostic>& warnings) {
  if (others.empty() && follow_on(rows)) {
    warnings.push_back({table.header(),
                        "each row was taken for an outage, though they follow on without a break",
                        "add a column 'state' that says up or down"});
  }
  if (others.empty()) return;
  const TableOptions& options = table.options();
  const auto states = std::ranges::find_if(others, &ColumnWatch::holds_states);
  const std::string name =
      table.columns().name_at((states == others.end() ? others[0] : *states).place());
  const bool has_states = states != others.end() || follow_on(rows);
  const std::string hint =
      fmt::format("name a column of states as in {}; if each row is an outage, add {}",
                  options.column(ColumnRole::state, has_states ? name : "NAME"),
                  options.column(ColumnRole::state, no_column));
  if (has_states) {
    throw InputError{
        table.header(),
        fmt::format("there is a column {}, but none called 'state'", quoted_excerpt(name)), hint};
  }
  if (!table.columns().speaks_of_outages)
    warnings.push_back(
        {table.header(), "no column is called 'state', so each row was taken for an outage", hint});
}

}  // namespace

std::vector<TimeRow> rows_of_one_link(TimeTable& table, std::vector<Diagnostic>& warnings) {
  using enum ColumnRole;
  constexpr std::size_t most_watched = 200;
  const TableColumns& columns = table.columns();
  const TableOptions& options = table.options();
  std::vector<ColumnWatch> others;
  if (options.offline_when.empty())
    for (const std::size_t place : columns.others)
      if (others.size() < most_watched) others.emplace_back(place);
  std::optional<ColumnWatch> devices;
  if (columns.has(device)) devices.emplace(*columns.layout.places[column_of(device)]);

  const bool lists_outages = !columns.has(state) && options.offline_when.empty();
  std::vector<TimeRow> rows;
  while (std::optional<TimeRow> row = table.next()) {
    if (lists_outages) row->up = false;
    if (devices) devices->see(table.csv(), row->up);
    for (ColumnWatch& column : others) column.see(table.csv(), row->up);
    rows.push_back(*row);
  }
  if (devices) require_one_device(table, *devices, lists_outages);
  if (lists_outages && !options.columns.contains(state))
    check_list_of_outages(table, others, rows, warnings);
  const auto suspect = std::ranges::find_if(others, &ColumnWatch::may_hold_devices);
  if (suspect != others.end() && !devices && !options.columns.contains(device)) {
    const std::string name = columns.name_at(suspect->place());
    warnings.push_back(
        {table.header(),
         fmt::format("the column {} may name several devices, whose rows were merged",
                     quoted_excerpt(name)),
         fmt::format("choose one with {} and {}, or add {}", options.column(device, name),
                     options.spelt("device", suspect->values()[0]),
                     options.column(device, no_column))});
  }
  return rows;
}

}  // namespace notspot
